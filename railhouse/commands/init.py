"""`railhouse init`: a new workspace. Whatever is there already is left alone."""

from railhouse.landing.feeds import FEEDS
from railhouse.landing.inbox import TEMPLATE_NAME
from railhouse.settings.template import settings_template
from railhouse.workspace import Workspace


def init(workspace: Workspace) -> None:
    files = {workspace.inbox / feed.name / TEMPLATE_NAME: feed.template for feed in FEEDS.values()}
    for path, text in (files | {workspace.settings_file: settings_template()}).items():
        if not path.exists():
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(text.encode())
    print(
        f"The workspace is ready in {workspace.home}.",
        f"1. Put your exports in {workspace.inbox}, in their feed's folder. {TEMPLATE_NAME} there shows the columns.",
        f"2. Set your time zone, and map your column names, in {workspace.settings_file.name}.",
        "3. Try one file with `railhouse check FILE --feed FEED`, then run `railhouse build`.",
        sep="\n",
    )
