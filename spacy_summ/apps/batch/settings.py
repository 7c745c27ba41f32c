"""Comparison of a run's settings with those in a journal, across versions of the package."""

import json
from dataclasses import MISSING, asdict, fields
from typing import Any

from spacy.language import Language
from spacy.util import registry

from ...config import is_shipped
from ...pipeline.options import SummaryOptions
from ...validation import get_parameters
from .job import Job
from .journal import Settings


def get_settings(job: Job) -> Settings:
    """Return the settings of `job` as they read back from JSON."""
    job_fields = asdict(job) | {"options": job.options.model_dump(mode="json")}
    return Settings(*json.loads(json.dumps([job_fields, job.get_pipeline().config["components"]])))


def find_changed_settings(stored: Settings, job: Job) -> list[str]:
    """Return the names of the settings of `job` that differ from `stored`.

    A setting that `stored` lacks was added by a later version, and is compared with its default.
    """
    current = get_settings(job)
    # The result columns follow from the other settings, and later versions add some.
    del current.job["names"]
    defaults = {field.name: field.default for field in fields(job) if field.default is not MISSING}
    option_defaults = SummaryOptions().model_dump(mode="json")
    changed = _find_changed_keys(stored.job["options"], current.job.pop("options"), option_defaults)
    changed += _find_changed_keys(stored.job, current.job, defaults)
    # The name identifies a shipped config, whose content only an upgrade changes.
    if changed or is_shipped(job.config):
        return changed
    if list(stored.components) != list(current.components):
        return ["components"]
    for name, config in current.components.items():
        defaults = _get_factory_defaults(job.get_pipeline(), config["factory"])
        keys = _find_changed_keys(stored.components[name], config, defaults)
        changed += [f"components.{name}.{key}" for key in keys]
    return changed


def _get_factory_defaults(nlp: Language, factory: str) -> dict[str, Any]:
    """Return the default settings of `factory`, as they read back from JSON."""
    parameters = (
        get_parameters(registry.factories.get(factory)) if factory in registry.factories else {}
    )
    defaults = {name: p.default for name, p in parameters.items() if p.default is not p.empty}
    defaults |= nlp.get_factory_meta(factory).default_config or {}
    return json.loads(json.dumps(defaults, default=str))


def _find_changed_keys(
    stored: dict[str, Any], current: dict[str, Any], defaults: dict[str, Any]
) -> list[str]:
    return [key for key, value in current.items() if value != stored.get(key, defaults.get(key))]
