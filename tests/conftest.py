import os
from dataclasses import replace
from pathlib import Path

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # as the command does, before NumPy loads

import hypothesis
import pytest
from fastapi.testclient import TestClient

from teacup.host.startup import open_lab
from teacup.lab.access.actor import Actor
from teacup.settings import Network, Settings, Worker
from teacup.web.application import guarded_app
from tests.factories import Bench, School
from tests.models import models_folder  # noqa: F401
from tests.postgres import cluster, empty_postgres, postgres  # noqa: F401

ON_BOTH_DATABASES = ("tests/store/", "tests/lab/", "tests/web/test_permissions.py")

hypothesis.settings.register_profile(
    "quick",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=40,
    suppress_health_check=list(hypothesis.HealthCheck),
)
hypothesis.settings.load_profile("quick")


@pytest.fixture(scope="session")
def shared():
    folder = Path(__file__).parents[2] / "shared"
    if not (folder / "photos").is_dir():
        pytest.skip("needs the real photos in ../shared, which are not part of the project")
    return folder


def pytest_generate_tests(metafunc):
    """A test there that is about one database says so: `@pytest.mark.only_on("sqlite")`."""
    test = metafunc.definition
    only = test.get_closest_marker("only_on")
    if "settings" in metafunc.fixturenames and (only or test.nodeid.startswith(ON_BOTH_DATABASES)):
        databases = only.args if only else ["sqlite", "postgres"]
        metafunc.parametrize("settings", databases, indirect=True)


@pytest.fixture
def settings(request, tmp_path):
    if getattr(request, "param", "sqlite") == "sqlite":
        return Settings(tmp_path / "data")
    url = request.getfixturevalue("postgres")
    return Settings(tmp_path / "data", database_url=url, worker=Worker())


@pytest.fixture
def lab(settings):
    with open_lab(settings) as lab:
        yield lab


@pytest.fixture
def actor(lab):
    return Actor(lab)


@pytest.fixture
def bench(actor):
    return Bench.ready(actor)


@pytest.fixture
def client(lab):
    return TestClient(guarded_app(lab), base_url="http://localhost")


@pytest.fixture
def school(settings):
    with open_lab(replace(settings, classroom=Network())) as lab:
        yield School(lab)
