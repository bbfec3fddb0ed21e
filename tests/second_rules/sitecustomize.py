from tests.second_rules import DEFINITIONS
from wordboard.engine.registry import register

for each in DEFINITIONS:
    register(each)
