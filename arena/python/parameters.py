"""A brain's declared parameters, and the ranges in which arena/tune searches them."""

import json
from typing import Any

from battles import set_flags
from command import Problem, call
from optuna.distributions import (
    BaseDistribution,
    CategoricalDistribution,
    FloatDistribution,
)

Declaration = dict[str, Any]  # as outlast-sim --parameters prints it


def read_declarations(brain: str, settings: list[str]) -> list[Declaration]:
    declarations: list[Declaration] = json.loads(
        call("outlast-sim", "--parameters", "--brains", f"{brain}:2", *set_flags(settings))
    )
    return declarations


def describe(declared: Declaration) -> str:
    allowed = ", ".join(declared.get("choices", [])) or f"{declared['min']} to {declared['max']}"
    return f"{declared['name']}={declared['value']} ({allowed}): {declared['meaning']}"


def around_value(declared: Declaration, spread: float) -> FloatDistribution:
    """Declared ranges are wide, and trials are dear. A value of 0 has only its range for scale."""
    least, most, value = declared["min"], declared["max"], declared["value"]
    reach = spread * (abs(value) or (most - least) / 2)
    return FloatDistribution(max(least, value - reach), min(most, value + reach))


def given_range(declared: Declaration, text: str) -> FloatDistribution:
    try:
        low, high = map(float, text.split(":"))
    except ValueError:
        raise Problem(f'--tune: "{text}" is not LOW:HIGH') from None
    least, most = declared["min"], declared["max"]
    if not least <= low < high <= most:
        raise Problem(f"--tune: {declared['name']} needs LOW below HIGH, from {least} to {most}")
    return FloatDistribution(low, high)


def search_space(
    declarations: list[Declaration], wanted: str, spread: float
) -> dict[str, BaseDistribution]:
    """Groups and "all" stand for numbers. A choice is searched only if it is named."""
    space: dict[str, BaseDistribution] = {}
    for item in wanted.split(","):
        name, has_range, bounds = item.strip().partition("=")
        found = False
        for declared in declarations:
            key = declared["name"]
            if "choices" in declared:
                if key != name or has_range:
                    continue
                space[key] = CategoricalDistribution(declared["choices"])
            elif key == name and has_range:
                space[key] = given_range(declared, bounds)
            elif not has_range and (name in ("all", key) or key.startswith(f"{name}.")):
                space.setdefault(key, around_value(declared, spread))
            else:
                continue
            found = True
        if not found:
            kind = "number" if has_range else "parameter or group"
            raise Problem(f'--tune: the brain has no {kind} "{name}"; --list shows them')
    return space


def as_settings(values: dict[str, Any], space: dict[str, BaseDistribution]) -> list[str]:
    """Four digits are short enough to retype, and they are what the battles are fought with."""
    settings = []
    for name, value in values.items():
        if isinstance(searched := space[name], FloatDistribution):
            rounded = f"{value:.4g}"
            value = rounded if searched.low <= float(rounded) <= searched.high else value
        settings.append(f"{name}={value}")
    return settings
