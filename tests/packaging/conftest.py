import sys
from pathlib import Path

# The packaging scripts are not a package, and import each other by their bare names.
sys.path.append(str(Path(__file__).parents[2] / "packaging"))
