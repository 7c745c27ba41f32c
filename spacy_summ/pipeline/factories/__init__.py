"""The registered factories and similarities.

spaCy imports these modules in every program on the machine, through the entry points. They
therefore import a component, and all that it needs, only when one is built.
"""

from . import preprocessing, scorers, selectors, similarities

__all__ = ["preprocessing", "scorers", "selectors", "similarities"]
