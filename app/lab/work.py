"""Every kind of job."""

from app.lab.classroom.handing_in import HandInRun
from app.lab.dropping import AddDrop
from app.lab.evaluating import Predict
from app.lab.opening import MakeSample, OpenProject
from app.lab.training import Train

WORK = (Train, Predict, OpenProject, MakeSample, AddDrop, HandInRun)
