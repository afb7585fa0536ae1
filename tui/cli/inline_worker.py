"""A worker in the command's own process: a job is done by the time that it has been asked for."""

from tui.cli.output import announce_compile
from tui.worker.client import WorkerClient
from tui.worker.jobs import Health, JobRequest, Listener


class InlineWorker:
    def start(self, listener: Listener) -> None:
        announce_compile()
        from tui.worker.serve import JobQueue, answers

        self._queue = JobQueue(answers, listener)
        listener(Health.READY)

    def send(self, request: JobRequest) -> None:
        self._queue.take(request)
        while self._queue.busy:
            self._queue.advance()

    def close(self) -> None:
        pass


def inline_client() -> WorkerClient:
    client: WorkerClient = WorkerClient(InlineWorker(), lambda message: client.hear(message))
    return client
