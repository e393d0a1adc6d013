"""Every kind of job."""

from app.lab.classroom.handing_in import HandInRun
from app.lab.dropping import AddDrop
from app.lab.evaluating import Predict
from app.lab.experiments import PredictBoth
from app.lab.findings import CheckPhotos
from app.lab.opening import MakeSample, OpenProject
from app.lab.studies import CompareMethods, TryFewerPhotos
from app.lab.training import Train
from app.lab.views import Describe, DownloadView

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
