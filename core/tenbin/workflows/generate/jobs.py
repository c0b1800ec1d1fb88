"""Drafting that a browser starts: it goes on, and its questions reach the library, though the page is closed."""

import logging
import threading
from dataclasses import dataclass

from tenbin.config import load_settings
from tenbin.errors import TenbinError
from tenbin.store import Store
from tenbin.store.runs import stop_flag
from tenbin.workflows import library, permissions
from tenbin.workflows.allowances import allowance
from tenbin.workflows.editing import add_questions
from tenbin.workflows.generate.drafting import Generation, Order, generate_questions


@dataclass
class Job:
    store: Store
    order: Order
    name: str  # of the dataset that gets the questions
    reference: str | None = None  # of that dataset, once it exists
    written: int = 0
    running: bool = True
    generation: Generation | None = None
    error: TenbinError | None = None
    _label: str | None = None

    def start(self, budget: float | None) -> None:
        library.safe_name(self.name)
        check_model(self.store, self.order.model)
        threading.Thread(target=self._work, args=(budget,), daemon=True).start()

    def stop(self) -> None:
        if self._label:
            stop_flag(self.store, self._label).touch()

    def _work(self, budget: float | None) -> None:
        store, models = self.store, [self.order.model]
        try:
            with allowance(store, load_settings(), "generate", models, budget) as (self._label, limits):
                generation = generate_questions(store, self.order, limits, job=self._label, progress=self._advance)
            if generation.questions and self.reference:
                add_questions(store, self.reference, generation.questions)
            elif generation.questions:
                name = library.free_name(store, "datasets", self.name)
                self.reference = library.save_questions(store, name, generation.questions).reference
            self.generation = generation
        except TenbinError as error:
            self.error = error
        except Exception:
            logging.getLogger("tenbin").exception("Writing questions failed")
            self.error = TenbinError("Writing questions failed. The server's log has the details.")
        finally:
            self.running = False

    def _advance(self, stage: str, done: int, total: int) -> None:
        self.written = done


def check_model(store: Store, model: str) -> None:
    permissions.check_models(store, load_settings(), [("chat", model)])
