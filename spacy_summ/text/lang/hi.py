"""Hindi."""

from .base import LanguageData, compile_cues

DATA = LanguageData(
    answer_type_patterns=compile_cues(time="कब |किस (वर्ष|साल)", quantity="कितन[ाीे]"),
)
