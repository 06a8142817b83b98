"""GitHub's workflows, which cannot be run here."""

import yaml

from marblestick import paths

WORKFLOWS = {
    path.stem: yaml.safe_load(path.read_bytes()) for path in paths.CHECKOUT.glob(".github/workflows/*.yml")
}
FIRST_ON_NODE_24 = {
    "actions/checkout": 5,
    "actions/setup-node": 5,
    "actions/setup-python": 6,
    "actions/upload-pages-artifact": 5,
    "actions/deploy-pages": 5,
}


def test_no_action_runs_on_node_20():
    jobs = [job for workflow in WORKFLOWS.values() for job in workflow["jobs"].values()]
    used = [step["uses"].split("@v") for job in jobs for step in job.get("steps", []) if "uses" in step]
    assert used and all(int(version) >= FIRST_ON_NODE_24[action] for action, version in used)


def test_a_manual_deploy_skips_the_checks_and_goes_on():
    """GitHub skips every job after a skipped one, unless its condition calls a status function."""
    jobs = WORKFLOWS["pages"]["jobs"]
    assert jobs.pop("checks")["if"] == "github.event_name == 'push'"
    assert all("!cancelled()" in job["if"] for job in jobs.values())
    assert "!failure()" in jobs["build"]["if"] and "build.result == 'success'" in jobs["deploy"]["if"]
