"""Finding configs, and building pipelines from them."""

from collections.abc import Mapping
from functools import cache, lru_cache, partial
from pathlib import Path
from typing import Any

import spacy
from spacy import util
from spacy.language import Language
from thinc.api import Config, ConfigValidationError

from .errors import SummarizerError
from .keyphrases import factories as _keyphrase_factories  # noqa: F401
from .models import factories as _model_factories  # noqa: F401
from .models.neural import factories as _neural_factories  # noqa: F401
from .pipeline_cache import get_or_build_pipeline
from .text.language_codes import AUTO, normalize_language
from .text.tokenizer import get_tokenizer_settings

_NEURAL_PACKAGE = "sentence-transformers"
KEYPHRASE_PREFIX = "keyphrases/"
_PACKAGE = Path(__file__).parent
# Installing copies configs/ into the package. In a clone, also one that shadows an installed
# package, it is beside the package.
CONFIG_DIRECTORY = next(filter(Path.is_dir, [_PACKAGE / "configs", _PACKAGE.parent / "configs"]))


@cache
def list_configs(prefix: str = "") -> list[str]:
    """Return the names of the shipped summary configs, or of those under `KEYPHRASE_PREFIX`."""
    return sorted(prefix + path.stem for path in (CONFIG_DIRECTORY / prefix).glob("*.cfg"))


def list_all_configs() -> list[str]:
    return list_configs() + list_configs(KEYPHRASE_PREFIX)


def is_shipped(config: str | Path) -> bool:
    return config == "learned" or config in list_all_configs()


def get_config_description(config: str) -> str:
    """Return the comment on the first line of a shipped config."""
    return find_config(config).read_text("utf-8").partition("\n")[0].removeprefix("# ")


def resolve_keyphrase_config(config: str | Path) -> str | Path:
    """Expand a short name such as "textrank" to "keyphrases/textrank", if that is shipped."""
    return name if is_shipped(name := f"{KEYPHRASE_PREFIX}{config}") else config


def split_configs(names: str) -> list[str]:
    """Split comma-separated `names`. "all" means each shipped config that needs no download."""
    if names == "all":
        return [name for name in list_configs() if not needs_download(name)]
    return list(dict.fromkeys(map(str.strip, names.split(","))))


def needs_download(config: str) -> bool:
    """Return whether `config` uses a trained pipeline or model, and so has a fixed language."""
    return bool(_list_required_packages(config))


def accepts_any_language(config: str | Path) -> bool:
    """Return whether `config` is neither a saved pipeline nor based on a trained one."""
    return _accepts_any_language(*_get_config_version(config))


@lru_cache(maxsize=128)
def _accepts_any_language(config: str | Path, modified_time: int) -> bool:
    return not (find_config(config).is_dir() or _list_required_packages(config) - {_NEURAL_PACKAGE})


def _get_config_version(config: str | Path) -> tuple[str | Path, int]:
    """Return a cache key that changes when the file of `config` does."""
    if is_shipped(config):
        return config, 0
    path = find_config(config)
    return path.resolve(), (path / "meta.json" if path.is_dir() else path).stat().st_mtime_ns


def is_neural(config: str) -> bool:
    return _NEURAL_PACKAGE in _list_required_packages(config)


def is_installed(config: str) -> bool:
    return all(map(util.is_package, _list_required_packages(config)))


def _list_required_packages(config: str | Path) -> set[str]:
    """Return the packages that `config` needs besides this package's dependencies."""
    settings = _read_config(find_config(config)).interpolate()
    packages = {settings.get("initialize", {}).get("vectors")}
    for block in settings.get("components", {}).values():
        similarity = block.get("similarity")
        name = similarity.get("name") if isinstance(similarity, dict) else similarity
        uses_model = name == "embeddings" or block.get("factory") == "abstractive_rewriter"
        uses_model |= bool(block.get("cross_encoder"))
        packages.add(_NEURAL_PACKAGE if uses_model else block.get("source"))
    return packages - {None}


def _read_config(path: Path, overrides: dict[str, Any] | None = None) -> Config:
    try:
        return util.load_config(path / "config.cfg" if path.is_dir() else path, overrides or {})
    except ConfigValidationError as error:
        raise SummarizerError(f"{path}: {_format_config_error(error)}") from None
    except UnicodeDecodeError as error:
        raise SummarizerError(
            f"{path} is not a config file: {_collapse_whitespace(error)}"
        ) from None


def find_config(config: str | Path) -> Path:
    """Return the path of a shipped config, a config file or a saved pipeline."""
    config = "default" if config == "learned" else config
    path = CONFIG_DIRECTORY / f"{config}.cfg" if is_shipped(config) else Path(config)
    if not (path.is_file() or (path / "config.cfg").is_file()):
        names = ", ".join(list_all_configs())
        raise SummarizerError(f"no config {str(config)!r}; give a .cfg file or one of {names}")
    return path


def load(
    config: str | Path = "default",
    *,
    lang: str | None = None,
    overrides: Mapping[str, Any] | None = None,
) -> Language:
    """Build a pipeline from a config.

    Args:
        config: The name of a shipped config, or the path of a config file or a saved pipeline.
        lang: A language tag such as "de" or "pt-BR", which replaces that of the config.
        overrides: Settings in spaCy's dotted form, such as `{"components.selector.words": 100}`.

    Raises:
        SummarizerError: If the config is missing or invalid, or needs a missing package.
    """
    path, overrides = find_config(config), dict(overrides or {})
    settings = _read_config(path, overrides)
    try:
        _check_config(settings, config)
        sourced = util.get_sourced_components(settings)
        config_lang = normalize_language(settings["nlp"]["lang"])
        lang = normalize_language(lang) if lang and lang != AUTO else config_lang
        if lang != config_lang and not accepts_any_language(config):
            raise SummarizerError(
                f"{config} is a pipeline for {config_lang!r} only; for {lang!r}"
                " use a config that needs no trained model, such as default"
            )
        settings["nlp"]["lang"] = lang
        if path.is_dir():
            return spacy.load(path, config=util.dot_to_dict(overrides))
        if not sourced:  # a trained component needs the tokens that it was trained on
            settings["nlp"] = get_tokenizer_settings(settings["nlp"]["lang"]) | settings["nlp"]
        nlp = util.load_model_from_config(settings, auto_fill=True)
        if settings.get("initialize"):
            # As `spacy assemble` does: initializing would overwrite trained weights.
            with nlp.select_pipes(disable=list(sourced)):
                nlp.initialize()
        return nlp
    except ConfigValidationError as error:
        raise SummarizerError(f"{config}: {_format_config_error(error)}") from None
    except ImportError as error:
        raise SummarizerError(_collapse_whitespace(error)) from None


def get_cached_pipeline(config: str | Path, lang: str | None) -> Language:
    """Return the shared pipeline of `config`. That of a file is rebuilt when the file changes."""
    lang = normalize_language(lang) if lang and lang != AUTO else None
    key = *_get_config_version(config), lang
    return get_or_build_pipeline(key, partial(load, config, lang=lang))


def load_model(name: str) -> Language:
    _check_model(name)
    return spacy.load(name)


def _check_config(settings: Config, config: str | Path) -> None:
    """Raise one-line errors where spaCy's would fill a screen."""
    if not settings.get("nlp", {}).get("lang"):
        raise SummarizerError(f'{config} names no language; add [nlp] with lang = "en"')
    components = settings.interpolate().get("components", {})
    for name in settings["nlp"].get("pipeline", ()):
        block = components.get(name, {})
        if "source" in block:
            _check_model(block["source"])
        elif "factory" not in block:
            raise SummarizerError(f"{config}: add [components.{name}] with a factory line")
        else:
            _check_component(block, config)


def _check_component(block: dict[str, Any], config: str | Path) -> None:
    factory, factories = block["factory"], util.registry.factories.get_all()
    if factory not in factories and factory not in Language().factory_names:
        names = [
            name for name, build in factories.items() if build.__module__.startswith("spacy_summ")
        ]
        raise SummarizerError(f"{config}: no factory {factory!r}; use one of {', '.join(names)}")
    if factory in factories:
        settings = [
            name for name in util.get_arg_names(factories[factory]) if name not in ("nlp", "name")
        ]
        for name in block.keys() - {"factory", *settings}:
            raise SummarizerError(f"{factory} has no setting {name!r}; use {', '.join(settings)}")


def _check_model(name: str) -> None:
    if not (name.startswith("blank:") or util.is_package(name) or Path(name, "meta.json").exists()):
        raise SummarizerError(f"no pipeline {name!r}; get it with: python -m spacy download {name}")


def _format_config_error(error: ConfigValidationError) -> str:
    messages = []
    for details in error.errors or ():
        location = ".".join(map(str, filter(None, [error.parent, *details.get("loc", ())])))
        messages.append(f"{location}: {details['msg']}")
    return "; ".join(messages) or _collapse_whitespace(f"{error.title} {error.desc}")


def _collapse_whitespace(message: object) -> str:
    return " ".join(str(message).split())
