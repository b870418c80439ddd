@echo off
if not exist "%~dp0Windows\bot.exe" (
    echo error: this bot has no program for Windows 1>&2
    exit /b 2
)
"%~dp0Windows\bot.exe" --config "%~dpn0.json" %*
