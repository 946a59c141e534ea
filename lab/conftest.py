import pytest
from lab_guest import MODELS, boot
from lab_image import make_image
from lab_site import Site


@pytest.fixture(scope="session")
def image():
    return make_image()


@pytest.fixture(scope="session", params=MODELS)
def guest(request, image):
    with boot(image, request.param) as booted:
        booted.run("systemctl start basic.target; udevadm settle; modprobe vfio-pci")
        yield booted


@pytest.fixture
def site(guest):
    """It is cleared after each test, and its log is shown if that failed."""
    site = Site(guest)
    yield site
    print(site.log())
    site.clear()
