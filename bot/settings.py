"""What the host can set, from the environment or `.env`."""

from pathlib import Path
from typing import Literal

from platformdirs import user_data_path
from pydantic import SecretStr, field_validator
from pydantic_settings import BaseSettings, SettingsConfigDict


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_file=".env", env_file_encoding="utf-8-sig", env_ignore_empty=True, extra="ignore"
    )

    discord_token: SecretStr = SecretStr("")
    firecon_database: Path = user_data_path("firecon", appauthor=False) / "firecon.db"
    firecon_log_level: Literal["INFO", "WARNING", "ERROR"] = "INFO"

    @field_validator("firecon_database")
    @classmethod
    def _home(cls, path: Path) -> Path:
        return path.expanduser()

    @field_validator("firecon_log_level", mode="before")
    @classmethod
    def _any_case(cls, level: str) -> str:
        return level.upper()
