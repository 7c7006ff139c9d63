from audits.cases.services.flags import open_case_on_flags
from audits.files import data_files
from audits.guardrails.models import Search
from audits.guardrails.services.runs import judge_run
from audits.guardrails.services.searches import store_search
from audits.models import Run
from compliance.jobs.claim import Claim
from compliance.jobs.runner import handler
from evenhand.guardrails.feasibility.search import run_search


@handler("guardrails.judge")
def judge(claim: Claim) -> None:
    run = Run.objects.get(id=claim.job.arguments["subject"])
    judge_run(run)
    with claim.finishing():
        open_case_on_flags(run)


@handler("guardrails.search")
def search_cutoffs(claim: Claim) -> None:
    search = Search.objects.get(id=claim.job.subject_id)
    run, rules = search.run, search.policy.rules
    with data_files(run) as (main, joined):
        found = run_search(
            main, run.spec, rules, join=joined, hold=search.hold, progress=claim.progress
        )
    with claim.finishing():
        store_search(search, found)
