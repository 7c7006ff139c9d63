"""Answers a spec's questions from a sample."""

from evenhand.analysis.condense import Condensed, condense
from evenhand.analysis.counts import judge, pooled_counts, stratum_counts
from evenhand.analysis.judgment import judgment_calls
from evenhand.analysis.layouts import TableLayout, table_layouts
from evenhand.analysis.notes import with_notes
from evenhand.analysis.questions import Question, questions
from evenhand.analysis.ratios import Rules
from evenhand.analysis.score_profiles import Profiles, score_profiles
from evenhand.analysis.table import TableMaker
from evenhand.law.audit_rules import audit_rules
from evenhand.result import Analysis, Result, Stratum
from evenhand.sample import TRUTH, Sample
from evenhand.spec import Spec
from evenhand.version import __version__


def analyze(sample: Sample, spec: Spec) -> Result:
    """The spec must have passed `check_spec`, and be the one that the sample was read with."""
    layouts = table_layouts(sample.attributes, spec)
    condensed = condense(sample.cells, spec)
    tables = list(zip(layouts, score_profiles(sample.cells, condensed, layouts, spec), strict=True))
    analyses = [
        _analysis(question, sample, spec, condensed, tables)
        for question in questions(condensed, spec)
    ]
    return Result(
        engine_version=__version__,
        rules_version=audit_rules().version,
        files=sample.files,
        spec=spec,
        benchmark=Rules.of(spec).benchmark.as_integer_ratio(),
        rows=sample.rows,
        placements=sample.placements,
        analyses=tuple(with_notes(analyses, spec)),
        judgment_calls=judgment_calls(spec),
    )


def _analysis(
    question: Question,
    sample: Sample,
    spec: Spec,
    condensed: Condensed,
    tables: list[tuple[TableLayout, Profiles]],
) -> Analysis:
    judged = judge(condensed.cells, question)
    with_truth = question.favorable and TRUTH in judged.columns
    makers = [
        TableMaker(
            spec=spec,
            question=question,
            layout=layout,
            pooled=pooled_counts(judged, layout),
            strata=stratum_counts(judged, layout),
            profiles=profiles,
            with_truth=with_truth,
        )
        for layout, profiles in tables
    ]
    everyone = makers[0].pooled.everyone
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
        ties=everyone.tied if question.basis in ("median", "top_k") else None,
        score_edges=condensed.bins.edges if scoring and condensed.bins else (),
        without_truth=everyone.total - everyone.with_truth if with_truth else None,
        tables=tuple(maker.pooled_table() for maker in makers),
        strata=tuple(
            Stratum(
                name=name,
                assessed=counts.everyone.total,
                tables=tuple(maker.stratum_table(name) for maker in makers),
            )
            for name, counts in makers[0].strata.items()
        ),
    )
