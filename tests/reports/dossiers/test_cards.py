import pytest
from django.utils import timezone
from markdown_it import MarkdownIt

from audits.cases.services.choices import choose_alternative
from audits.models import Run
from compliance.jobs.runner import run_due_jobs
from compliance.models import StoredFile
from compliance.storage import read_bytes
from evenhand.documents.dossier.datasheet import QUESTIONS
from evenhand.documents.markdown import markdown
from evenhand.errors import InputError
from reports.dossiers.selectors.datasheets import current_datasheet
from reports.dossiers.selectors.evidence import proofs
from reports.dossiers.selectors.launch import launch_checklist
from reports.dossiers.selectors.standing import card_staleness
from reports.dossiers.services.cards import write_datasheet
from tests.support import policies, register
from tests.support.cases import accepted, breach, compared, featured_run
from tests.support.documents import MARKUP, document_words, section, words
from tests.support.dossiers import card, known
from tests.support.monitoring import new_monitor
from tests.support.printed import page_texts
from tests.support.reports import finished_run
from tests.support.samples import result_of, selections


def even_result():
    cells = [
        cell
        for sex in ("Male", "Female")
        for cell in selections(500, 1000, sex=sex, race_ethnicity="White")
    ]
    return result_of(cells)


def test_a_card_has_seven_sections_with_real_figures_on_two_pages(world):
    finished_run(world.analyst, world.system)

    written = card(world)

    printed = written.frozen.document
    assert len(printed.sections) == 7
    metrics = words(section(printed, "Metrics by group"))
    assert "Female 200 30.0% 0.667 Below 0.80" in metrics  # 60/200 over 90/200
    assert "100 20.0% 0.333 Below 0.80" in metrics  # Black women's 20/100 over 60/100
    assert "Female 48.8%; Unknown 2.4%" in words(section(printed, "Evaluation data"))  # of 410
    assert len(page_texts(read_bytes(written.pdf))) == 2


@pytest.mark.parametrize(
    "claim",
    ["There is no known bias.", "It is UNBIASED", "It isn’t biased.", "Not new, and bias-free."],
)
def test_a_card_cannot_claim_no_bias_without_figures(world, claim):
    with pytest.raises(InputError, match="no figures"):
        card(world, caveats=claim)


def test_a_card_with_no_figures_says_so_and_is_no_evidence(world):
    caveats = "No bias audit was run. We cannot show that it is free of bias."

    assert "says nothing about bias" in document_words(card(world, caveats=caveats).frozen.document)
    assert [proof.stale for proof in proofs(known(world))] == ["It has no results by group."]


def test_the_claim_needs_even_figures_and_no_open_finding(world):
    finished_run(world.analyst, world.system)
    with pytest.raises(InputError, match="open findings"):
        card(world, ethics="No known bias.")

    finished_run(world.analyst, world.system, even_result())
    Run.objects.update(ratios_below=0)
    assert card(world, ethics="No known bias.").version == 1

    breach(world.system)
    with pytest.raises(InputError, match="open findings"):
        card(world, ethics="No known bias.")


def test_an_accepted_risk_and_another_audits_flags_stay_on_the_card(world):
    flagged = finished_run(world.analyst, world.system)
    Run.objects.filter(id=flagged.id).update(ratios=8, ratios_below=5)
    finished_run(world.analyst, world.system, even_result())
    accepted(world, breach(world.system))

    ethics = words(section(card(world).frozen.document, "Ethical considerations"))

    assert "Risk accepted until" in ethics
    assert "5 of 8 ratios flagged" in ethics


def test_a_new_finding_makes_the_card_stale_until_its_next_version(world):
    finished_run(world.analyst, world.system)
    first = card(world)
    breach(world.system)
    assert "the open findings" in proofs(known(world))[0].stale

    card(world)

    assert proofs(known(world))[0].stale == ""
    first.refresh_from_db()
    assert "Investigation" not in document_words(first.frozen.document)


def test_the_training_data_is_never_also_the_evaluation_data(world):
    evaluation = finished_run(world.analyst, world.system)
    training = finished_run(world.analyst, world.system, even_result())
    with pytest.raises(InputError, match="none to evaluate it on"):
        card(world, training.id)

    StoredFile.objects.filter(id=training.dataset.file_id).update(sha256="1" * 64)
    written = card(world, training.id)

    assert written.evaluation == evaluation
    assert "2,000 people" in words(section(written.frozen.document, "Training data"))


def test_markdown_keeps_a_users_text_as_text(world):
    typed = [MARKUP, "# Big", "- [x](https://example.com) *a* `b` | &amp;", "1. One", "---", "> q"]
    text = markdown(card(world, caveats="\n".join(typed)).frozen.document)

    tokens = MarkdownIt().enable("table").parse(text.partition("recommendations\n")[2])

    assert {token.type for token in tokens} == {"paragraph_open", "inline", "paragraph_close"}
    shown = [[(c.type, c.content) for c in t.children] for t in tokens if t.type == "inline"]
    assert shown == [[("text", line)] for line in typed]


def test_a_datasheet_counts_groups_and_the_unknown(world):
    dataset = finished_run(world.analyst, world.system).dataset
    with pytest.raises(InputError, match="Answer every question"):
        write_datasheet(actor=world.analyst, dataset_id=dataset.id, answers={"purpose": "Audit."})

    sheet = document_words(current_datasheet(world.viewer, dataset))

    assert "Female 200 48.8% Unknown 10 2.4%" in sheet
    assert sheet.count("Not stated") == len(QUESTIONS)


def test_the_launch_checklist_follows_the_record(world):
    def done():
        return [item.title for item in launch_checklist(known(world)) if item.done]

    assert done() == []
    run = finished_run(world.analyst, world.system, even_result())
    answers = dict.fromkeys(QUESTIONS, "Described.")
    write_datasheet(actor=world.analyst, dataset_id=run.dataset_id, answers=answers)
    assert done() == ["Data checked", "Metrics computed", "Intersections tested"]

    new_monitor(world)  # on a new file, with sex alone, and with no batch yet
    world.system.protected_groups = "Sex"
    world.system.save()
    assert done()[:2] == ["Groups named", "Metrics computed"]
    assert "Intersections tested" not in done()


def test_rewriting_a_card_after_a_material_change_does_not_freshen_its_results(world):
    finished_run(world.analyst, world.system)
    world.system.revised_at = timezone.now()
    world.system.save()

    printed = document_words(card(world).frozen.document)

    assert "older than the system’s last material change" in printed
    assert "older than" in proofs(known(world))[0].stale


def test_chosen_and_rejected_remedies_go_on_the_card(world):
    study = compared(world, breach(world.system), featured_run(world))
    reasons = {"drop_proxies": "It is simple.", "reweight": "It is too weak."}
    choose_alternative(
        actor=world.governance, study_id=study.id, chosen="drop_proxies", reasons=reasons
    )

    grid = section(card(world).frozen.document, "Ethical considerations").blocks[-1]

    rulings = [line.cells[1:] for line in grid.lines]
    assert rulings == [("Chosen", "It is simple."), ("Rejected", "It is too weak.")]


def test_a_breach_that_opens_no_investigation_is_still_an_open_finding(world):
    policies.run_with(world, 0.5)  # even rates, so the results themselves flag nothing
    before = card(world, caveats="There is no known bias.")

    policies.write_policy(world, policies.capacity(action="notify"))
    run_due_jobs()

    assert not known(world).cases
    assert "open findings" in card_staleness(known(world), before)
    assert "Guardrail “Capacity” Breached" in document_words(card(world).frozen.document)
    with pytest.raises(InputError, match="open findings"):
        card(world, caveats="There is no known bias.")


def test_a_card_tells_of_newer_answers_that_give_another_tier(world):
    register.signed(world, register.answered(world))
    before = card(world)

    register.answered(world, (*register.HIRING, "5.1.f"))

    assert "classification" in card_staleness(known(world), before)
    assert "give another result: Prohibited" in document_words(card(world).frozen.document)
