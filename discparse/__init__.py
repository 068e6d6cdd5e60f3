"""An end-to-end shallow discourse parser for English in the PDTB-3 style."""

import logging

__version__ = "0.1.0"

logging.getLogger("discparse").addHandler(logging.NullHandler())
