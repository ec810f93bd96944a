"""Where the shipped weights and sounds are."""

from pathlib import Path

_PACKAGE = Path(__file__).parent
# A wheel carries both folders inside the package; a checkout keeps them beside it.
_ROOT = _PACKAGE if (_PACKAGE / "models").is_dir() else _PACKAGE.parent

MODELS = _ROOT / "models"
AUDIO = _ROOT / "audio"
