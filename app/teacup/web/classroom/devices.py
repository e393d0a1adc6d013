"""“Test from a learner's device”: the teacher's page, and the page that the device opens."""

from fastapi import APIRouter, Request, Response

from teacup.host import certificate
from teacup.lab.classroom import devices
from teacup.settings import Network
from teacup.web import addresses
from teacup.web.pages import go_to, render
from teacup.web.parameters import Acting, Entering
from teacup.web.redirector import DEVICE_TEST

router = APIRouter()


@router.get("/device-test")
def show(request: Request, actor: Acting) -> Response:
    test, settings = devices.current(actor), actor.lab.settings
    return render(
        request,
        "classroom/device_test.html",
        test=test,
        path=DEVICE_TEST + test.code,
        where=addresses.for_others(request),
        others=addresses.own_addresses(settings.classroom or Network())[1:],
        settings=settings,
        fingerprint=certificate.fingerprint(actor.lab.database),
    )


@router.post("/device-test")
def start_again(actor: Acting) -> Response:
    devices.start_again(actor)
    return go_to("/device-test")


@router.get(DEVICE_TEST + "{code}")
def arrive(request: Request, lab: Entering, code: str) -> Response:
    devices.arrived(lab, code, all_the_way=True)
    return render(request, "classroom/device_ok.html")
