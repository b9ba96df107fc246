from .engine.calls import matrix as matrix
from .engine.calls import neighbours as neighbours
from .engine.calls import score as score
from .errors import GosimError as GosimError
from .progress import watch as watch
from .version import __version__ as __version__
