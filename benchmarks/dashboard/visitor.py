"""A visitor who speaks Streamlit's protocol, so that no browser competes with the server for cores."""

import time
from collections.abc import Iterator
from typing import Any

import requests
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ClientState_pb2 import ClientState
from streamlit.proto.Common_pb2 import FileURLsRequest
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from streamlit.proto.WidgetStates_pb2 import WidgetState, WidgetStates
from websockets.sync.client import connect

from benchmarks.dashboard.process import PATIENCE


class Visitor:
    def __init__(self, url: str, page: str = "") -> None:
        self.url, self.page = url, page
        self.elements: list[tuple[str, Any]] = []  # kind and content of all that the last run drew
        self._widgets: dict[str, WidgetState] = {}
        self._session = ""
        self._http = requests.Session()
        self._http.trust_env = False
        self._http.get(f"{url}/_stcore/health").raise_for_status()
        self._http.headers["X-Xsrftoken"] = self._http.cookies["_streamlit_xsrf"] or ""
        self._socket = connect(f"ws{url[4:]}/_stcore/stream", max_size=None, proxy=None).__enter__()
        self.run()

    def close(self) -> None:
        self._socket.close()
        self._http.close()

    def shown(self, kind: str) -> list[Any]:
        return [content for found, content in self.elements if found == kind]

    def wait_until_prepared(self) -> None:
        """On the start page: until the server has no more to load and compile."""
        while any("Getting ready" in alert.body for alert in self.shown("alert")):
            time.sleep(0.5)
            self.run()

    def choose(self, key: str, *options: str) -> None:
        """Set a segmented control or a multiselect, by the labels of its options."""
        self._widget(key).string_array_value.data[:] = options

    def select(self, key: str, option: str) -> None:
        """Set a select box or tabs."""
        self._widget(key).string_value = option

    def click(self, key: str) -> None:
        self._widget(key).trigger_value = True

    def upload(self, key: str, name: str, content: bytes) -> None:
        request = BackMsg(file_urls_request=FileURLsRequest(file_names=[name], session_id=self._session))
        self._socket.send(request.SerializeToString())
        answer = next(message for message in self._messages() if message.HasField("file_urls_response"))
        urls = answer.file_urls_response.file_urls[0]
        self._http.put(self.url + urls.upload_url, files={"file": (name, content)}).raise_for_status()
        files = self._widget(key).file_uploader_state_value.uploaded_file_info
        files.add(name=name, size=len(content), file_id=urls.file_id, file_urls=urls)

    def run(self, until: str = "") -> None:
        """Send the changes, and read the page to its end or to the first element of the kind `until`."""
        state = ClientState(page_name=self.page, widget_states=WidgetStates(widgets=self._widgets.values()))
        self._socket.send(BackMsg(rerun_script=state).SerializeToString())
        self._widgets = {key: widget for key, widget in self._widgets.items() if not widget.trigger_value}
        self.read(until)

    def read(self, until: str = "") -> None:
        for message in self._messages():
            if message.HasField("new_session"):
                self._session, self.elements = message.new_session.initialize.session_id, []
                self.config = message.new_session.config
            elif message.delta.add_block.HasField("tab_container"):
                self.elements.append(("tabs", message.delta.add_block.tab_container))
            elif kind := message.delta.new_element.WhichOneof("type"):
                self.elements.append((kind, getattr(message.delta.new_element, kind)))
                if kind == until:
                    return
            elif (
                message.HasField("script_finished")
                and message.script_finished != ForwardMsg.FINISHED_EARLY_FOR_RERUN
            ):
                return

    def _messages(self) -> Iterator[ForwardMsg]:
        while True:
            yield ForwardMsg.FromString(self._socket.recv(PATIENCE, decode=False))

    def _widget(self, key: str) -> WidgetState:
        ids = [content.id for _, content in self.elements if f"-{key}" in getattr(content, "id", "")]
        self._widgets[key] = WidgetState(id=min(ids, key=len))
        return self._widgets[key]
