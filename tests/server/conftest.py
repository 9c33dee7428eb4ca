"""One real server for all tests, spoken to over its standard input and output."""

import pytest_asyncio
from editing import Editor, started


@pytest_asyncio.fixture(scope="session", loop_scope="session")
async def client(tmp_path_factory):
    async with started(tmp_path_factory.mktemp("workspace")) as client:
        yield client


@pytest_asyncio.fixture(loop_scope="session")
async def editor(client, project):
    editor = Editor(client, project.root)
    yield editor
    editor.leave()
