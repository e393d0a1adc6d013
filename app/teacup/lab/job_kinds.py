"""Every kind of job."""

from teacup.lab.classroom.hand_ins import HandInRun
from teacup.lab.imports.drops import AddDrop
from teacup.lab.imports.new_projects import MakeSample, OpenProject
from teacup.lab.insight.experiments import PredictBoth
from teacup.lab.insight.findings import CheckPhotos
from teacup.lab.insight.studies import CompareMethods, TryFewerPhotos
from teacup.lab.photos.views import Describe, DownloadView
from teacup.lab.runs.evaluations import Predict
from teacup.lab.runs.training import Train

WORK = (
    Train,
    Predict,
    OpenProject,
    MakeSample,
    AddDrop,
    HandInRun,
    PredictBoth,
    CompareMethods,
    TryFewerPhotos,
    CheckPhotos,
    Describe,
    DownloadView,
)
