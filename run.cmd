@echo off
rem Sets up whatever is missing, then:
rem   run [ARGUMENT...]        starts dealerassist
rem   run test [ARGUMENT...]   runs the tests
rem   run setup                stops there, leaving .venv\Scripts\dealerassist
rem   run piper [ARGUMENT...]  adds Piper, the natural voice (GPL), and starts dealerassist
setlocal
set "UV_PROJECT_ENVIRONMENT=%~dp0.venv"
set "VIRTUAL_ENV="

set "UV=uv"
where /q uv && goto sync
set "UV=%~dp0.uv\Scripts\uv.exe"
if exist "%UV%" goto sync
set "PYTHON=python"
where /q py && set "PYTHON=py -3"
%PYTHON% -m venv --clear "%~dp0.uv" || (echo run: install Python 3.11 or newer first 1>&2 & exit /b 1)
>"%~dp0.uv\.gitignore" echo *
"%~dp0.uv\Scripts\python.exe" -m pip install --quiet --disable-pip-version-check uv || exit /b 1

:sync
set "WANTED=--no-dev"
rem The leading space keeps the variable defined when there are no arguments.
set ARGUMENTS= %*
if /i "%~1"=="setup" set "WANTED="
if /i "%~1"=="test" set "WANTED="
if /i "%~1"=="test" set ARGUMENTS=%ARGUMENTS:*test=%
if /i "%~1"=="piper" set "WANTED=--no-dev --extra piper"
if /i "%~1"=="piper" set ARGUMENTS=%ARGUMENTS:*piper=%
"%UV%" sync --quiet --frozen --inexact --project "%~dp0." %WANTED% || exit /b 1

if /i "%~1"=="setup" exit /b 0
if /i "%~1"=="test" goto test
"%~dp0.venv\Scripts\dealerassist.exe" %ARGUMENTS%
exit /b

:test
cd /d "%~dp0"
.venv\Scripts\python.exe -m pytest %ARGUMENTS%
