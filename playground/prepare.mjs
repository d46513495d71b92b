// Runs worker/preparing.py on the browser's own Python, with the build's folder at /build.
import { loadPyodide } from "pyodide";

const python = await loadPyodide({
  env: { PYTHONDONTWRITEBYTECODE: "1", PYTHONNODEBUGRANGES: "1", PYTHONHASHSEED: "0" },
});
python.mountNodeFS("/build", process.cwd());
python.runPython(`
import sys
sys.path += ["/build/library", "/build/numpy"]
from playground.worker.preparing import prepare
prepare("/build")
`);
