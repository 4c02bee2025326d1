"""Rules that the caller supplies to records that state none."""

from collections.abc import Mapping

import attrs

from cardrules._errors import wrong_type


@attrs.frozen
class HouseRules:
    """A preset and options."""

    preset: str | None = None
    options: Mapping[str, object] | None = None


def house_rules(preset: str | None, rules: Mapping[str, object] | None) -> HouseRules:
    """Return the rules to supply to records that state none."""
    if not isinstance(preset, str | None):
        raise wrong_type("preset", "a preset's name", preset)
    if not isinstance(rules, Mapping | None):
        raise wrong_type("rules", "a mapping of options to values", rules)
    return HouseRules(preset, None if rules is None else dict(rules))
