from tests.programs.in_process import in_process  # noqa: F401
