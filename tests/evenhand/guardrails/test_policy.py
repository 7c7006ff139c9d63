from fractions import Fraction

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from evenhand.errors import InputError
from evenhand.guardrails.policy import Guardrail, Policy
from evenhand.guardrails.policy_file import TEMPLATES, parse_policy, policy_yaml, template
from evenhand.presentation.guardrails import rule_text


def one(keys):
    return f"guardrails: [{{name: rates, {keys}}}]"


def test_limits_are_exact_and_every_key_is_read():
    [guardrail] = parse_policy(
        one("metric: recall, gap_at_most: 0.1, groups: sex, mandatory: yes, action: Block")
    ).guardrails

    assert guardrail.limit == Fraction(1, 10)
    assert (guardrail.groups, guardrail.mandatory, guardrail.action) == (("sex",), True, "block")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "no guardrails"),
        ("guardrails: []", "no guardrails"),
        ("- a", "holds no policy"),
        ("guardrail: []", "Did you mean “guardrails”"),
        ("guardrails: [a]", "Guardrail 1 must be"),
        ("guardrails: [{metric: recall}]", "Guardrail 1 has no “name”"),
        ("guardrails: [{name: a", "not valid YAML or JSON at line"),
        ("format: 2", "format “2”"),
        ("? [a]\n: b", "not valid YAML"),
        (one("at_least: 0.5"), "“rates”: “metric” is missing"),
        (one("metric: recal, at_least: 0.5"), "“rates”: “metric” .* Did you mean “recall”"),
        (one("metric: recall, at_lest: 0.5"), "“rates” has the key “at_lest”"),
        (one("metric: recall"), "“rates”: it has no tolerance"),
        (one("metric: recall, at_least: 0.5, gap_at_most: 0.1"), "gap_at_most and at_least"),
        (one("metric: recall, at_least: 0.5, at_least: 0.1"), "“at_least” is given a second time"),
        (one("metric: recall, at_most: 0.5"), "“at_most” does not suit recall"),
        (one("metric: recall, at_least: 80"), "“at_least” must be a number from 0 to 1"),
        (one("metric: recall, at_least: .nan"), "must be a number"),
        (one("metric: recall, at_least: 1e-999999999"), "must be a number"),
        (one("metric: recall, at_least: 1/0"), "must be a number"),
        (one("metric: recall, at_least: [1]"), "“at_least” must be a single value"),
        (one("metric: recall, at_least: 0"), "could never be breached"),
        (one("metric: recall, at_least: 0.5, mandatory: maybe"), "“mandatory” is “maybe”"),
        ("guardrails: [[[[a]]]]", "deep nesting"),
        ("guardrails: " + "[" * 50_000, "nesting"),
        ("name: &a x\ndescription: *a", "aliases"),
        ("#" * 200_001, "over 200 kB"),
        (b"name: \xff\xfe\xfa", "UTF-8"),
    ],
    ids=lambda value: repr(value)[:50],
)
def test_a_bad_policy_is_refused_with_the_cause(text, message):
    with pytest.raises(InputError, match=message):
        parse_policy(text)


def test_two_guardrails_cannot_share_a_name():
    pair = tuple(Guardrail(name=name, metric="recall", at_least="0.5") for name in ("A", "a"))

    with pytest.raises(InputError, match="Two guardrails"):
        Policy(guardrails=pair)


@pytest.mark.parametrize("name", TEMPLATES)
def test_templates_give_reasons_and_a_floor_and_survive_storage(name):
    policy = template(name)

    assert all(guardrail.reason for guardrail in policy.guardrails)
    assert any(guardrail.at_least for guardrail in policy.guardrails)
    assert msgspec.convert(msgspec.to_builtins(policy), Policy) == policy


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.text(max_size=30).map(str.strip).filter(bool) | st.sampled_from(["no", "null", "1.10"]))
def test_any_text_survives_yaml(text):
    guardrail = Guardrail(name=text, metric="recall", at_least="2/3", reason=text, groups=(text,))
    policy = Policy(name=text, guardrails=(guardrail,))

    assert parse_policy(policy_yaml(policy)) == policy


def test_a_rule_names_its_tables_in_words():
    groups = ("race_ethnicity", "Age band")
    guardrail = Guardrail(name="it", metric="recall", at_least="0.5", groups=groups)

    assert rule_text(guardrail).endswith("(race/ethnicity, Age band)")
