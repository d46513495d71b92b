"""The old name of `output`."""

from .output import Given as Given
from .output import boards_in_output as boards_in_output
from .output import boards_in_values as boards_in_values
from .output import is_single as is_single
from .output import sides_in_output as sides_in_output
from .output import sides_in_values as sides_in_values
