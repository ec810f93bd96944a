import pytest

from tests.phones.rig import Network


@pytest.fixture
def network():
    network = Network()
    yield network
    network.close()


@pytest.fixture
def living_room(app, network):
    """The network, with the television running whenever a test waits."""
    network.meanwhile = app.step
    return network
