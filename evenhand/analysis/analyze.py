"""Answers a spec's questions from a sample."""

from evenhand.analysis.condense import Condensed, condense
from evenhand.analysis.counts import judge, pooled_counts, stratum_counts
from evenhand.analysis.judgment import judgment_calls
from evenhand.analysis.layouts import TableLayout, table_layouts
from evenhand.analysis.questions import Question, questions
from evenhand.analysis.ratios import Rules
from evenhand.analysis.table import build_table, ratios_of
from evenhand.law.audit_rules import audit_rules
from evenhand.result import Analysis, Result, Stratum
from evenhand.sample import Sample
from evenhand.spec import Spec
from evenhand.version import __version__


def analyze(sample: Sample, spec: Spec) -> Result:
    rules = Rules.of(spec)
    layouts = table_layouts(sample.attributes, spec)
    condensed = condense(sample.cells, spec)
    return Result(
        engine_version=__version__,
        rules_version=audit_rules().version,
        files=sample.files,
        spec=spec,
        benchmark=rules.benchmark.as_integer_ratio(),
        rows=sample.rows,
        placements=sample.placements,
        analyses=tuple(
            _analysis(question, sample, condensed, layouts, rules)
            for question in questions(condensed, spec)
        ),
        judgment_calls=judgment_calls(spec),
    )


def _analysis(
    question: Question,
    sample: Sample,
    condensed: Condensed,
    layouts: list[TableLayout],
    rules: Rules,
) -> Analysis:
    judged = judge(condensed.cells, question)
    pooled = [pooled_counts(judged, layout) for layout in layouts]
    strata = [stratum_counts(judged, layout) for layout in layouts]
    everyone = pooled[0].everyone
    scoring = question.basis == "median"
    return Analysis(
        kind=question.kind,
        basis=question.basis,
        title=question.title,
        definition=question.definition,
        assessed=everyone.total,
        excluded=sample.gaps.get(question.measure, ()) + question.excluded,
        selected=everyone.selected,
        median=condensed.median.value if scoring and condensed.median else None,
        ties=everyone.tied if scoring else None,
        tables=tuple(
            build_table(ratios_of(counts, layout, rules), layout)
            for counts, layout in zip(pooled, layouts, strict=True)
        ),
        strata=tuple(
            Stratum(
                name=name,
                assessed=counts.everyone.total,
                tables=tuple(
                    build_table(ratios_of(each[name], layout, rules), layout)
                    for each, layout in zip(strata, layouts, strict=True)
                ),
            )
            for name, counts in strata[0].items()
        ),
    )
