"""Checks the samples that sdk.rs writes against each provider's own SDK types.

Usage: python sdk_check.py SAMPLES.json
"""

import json
import sys
import warnings
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any, Literal

import anthropic.types
import ollama
import openai.types
import openai.types.chat
from anthropic.types.message_create_params import MessageCreateParamsNonStreaming
from google.genai import types as gemini
from ollama._types import ChatRequest
from openai.types.chat.completion_create_params import CompletionCreateParamsNonStreaming
from openrouter import components as openrouter
from pydantic import BaseModel, TypeAdapter, ValidationError


class GeminiRequest(BaseModel):
    """The SDK assembles this envelope by hand, from these types."""

    contents: list[gemini.Content]
    systemInstruction: gemini.Content
    generationConfig: gemini.GenerationConfig


class GeminiModel(gemini.Model):
    """The SDK renames this field as it reads it."""

    supportedGenerationMethods: list[str]


class GeminiListing(BaseModel):
    models: list[GeminiModel]


class OllamaRequest(ChatRequest):
    """The SDK lets any mapping through, and lacks two fields that the server has."""

    messages: list[ollama.Message]
    options: ollama.Options
    truncate: Literal[False]
    shift: Literal[False]


class OllamaModel(ollama.ListResponse.Model):
    """The server sends the id under both names, and the SDK keeps only `model`."""

    name: str


class OllamaListing(BaseModel):
    models: list[OllamaModel]


class OpenAIListing(BaseModel):
    data: list[openai.types.Model]


class AnthropicListing(BaseModel):
    data: list[anthropic.types.ModelInfo]


class OpenRouterListing(BaseModel):
    data: list[openrouter.Model]


class OpenAIError(BaseModel):
    error: openai.types.ErrorObject


class OpenRouterError(BaseModel):
    error: openrouter.BadRequestResponseErrorData


# None where no SDK has a type for it.
TYPES: dict[str, dict[str, Any]] = {
    "gemini": {
        "request": GeminiRequest,
        "response": gemini.GenerateContentResponse,
        "listing": GeminiListing,
        "error": None,
    },
    "anthropic": {
        "request": MessageCreateParamsNonStreaming,
        "response": anthropic.types.Message,
        "listing": AnthropicListing,
        "error": anthropic.types.ErrorResponse,
    },
    "openai": {
        "request": CompletionCreateParamsNonStreaming,
        "response": openai.types.chat.ChatCompletion,
        "listing": OpenAIListing,
        "error": OpenAIError,
    },
    "openai-compatible": {
        "request": CompletionCreateParamsNonStreaming,
        "response": openai.types.chat.ChatCompletion,
        "listing": None,
        "error": None,
    },
    "openrouter": {
        "request": openrouter.ChatRequest,
        "response": openrouter.ChatResult,
        "listing": OpenRouterListing,
        "error": OpenRouterError,
    },
    "ollama": {"request": OllamaRequest, "response": ollama.ChatResponse, "listing": OllamaListing, "error": None},
}


@cache
def adapter(sdk_type: Any) -> TypeAdapter[Any]:
    return TypeAdapter(sdk_type)


def exhaust(value: object) -> None:
    """Pydantic checks the items of an Iterable only as they are read."""
    if isinstance(value, dict):
        value = list(value.values())
    if isinstance(value, list | Iterator):
        for item in value:
            exhaust(item)


def fault(sdk_type: Any, body: object) -> str | None:
    try:
        exhaust(adapter(sdk_type).validate_python(body, extra="forbid"))
    except ValidationError as error:
        return str(error)
    return None


def misspellings(value: object) -> Iterator[object]:
    """Copies of a request with an unknown key in one object each. The answer's schema is free-form."""
    if isinstance(value, list):
        for index, item in enumerate(value):
            yield from ([*value[:index], wrong, *value[index + 1 :]] for wrong in misspellings(item))
    elif isinstance(value, dict) and "properties" not in value:
        yield {**value, "misspelt": 1}
        for key, item in value.items():
            yield from ({**value, key: wrong} for wrong in misspellings(item))


def faults(sdk_type: Any, kind: str, body: object) -> Iterator[str]:
    if found := fault(sdk_type, body):
        yield found
    elif kind == "request":
        for wrong in misspellings(body):
            if fault(sdk_type, wrong) is None:
                yield f"the check is blind to an unknown key in {json.dumps(wrong)}"


def main() -> int:
    # The Gemini SDK takes an unknown enum value with only a warning.
    warnings.filterwarnings("error", message=".* is not a valid .*")
    samples = json.loads(Path(sys.argv[1]).read_bytes())
    typed = [(sample, sdk_type) for sample in samples if (sdk_type := TYPES[sample["provider"]][sample["kind"]])]
    found = [
        f"{sample['provider']} {sample['kind']}: {each}"
        for sample, sdk_type in typed
        for each in faults(sdk_type, sample["kind"], sample["body"])
    ]
    print(*found, f"{len(typed)} of {len(samples)} samples have an SDK type; {len(found)} faults", sep="\n")
    return 1 if found or not typed else 0


if __name__ == "__main__":
    sys.exit(main())
