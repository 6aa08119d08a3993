@echo off
rem Sets up whatever is missing, then:
rem   run [ARGUMENT...]        starts dealerassist
rem   run test [ARGUMENT...]   runs the tests
rem   run setup                stops there, leaving .venv\Scripts\dealerassist
rem   run piper [ARGUMENT...]  adds Piper, the natural voice (GPL), and starts dealerassist
rem   run double-click         starts dealerassist for the Start file, writing nothing in this folder
rem A path may hold brackets or an ampersand, so each is quoted, and none is used inside a bracketed block.
setlocal DisableDelayedExpansion
set "ERRORLEVEL="
set "PROJECT=%~dp0."
set "JOB=%~1"
set "WANTED=--no-dev"
rem The leading space keeps the variable defined when there are no arguments.
set ARGUMENTS= %*
if /i "%~1"=="setup" set "WANTED="
if /i "%~1"=="test" set "WANTED="
if /i "%~1"=="test" set ARGUMENTS=%ARGUMENTS:*test=%
if /i "%~1"=="piper" set "WANTED=--no-dev --extra piper"
if /i "%~1"=="piper" set ARGUMENTS=%ARGUMENTS:*piper=%
if /i "%~1"=="double-click" set ARGUMENTS=%ARGUMENTS:*double-click=%

rem PLACE holds uv and the Python packages. A volunteer's folder may be read-only, synced or on a memory stick.
set "USERS_PLACE=%LOCALAPPDATA%\dealerassist-program"
set "PLACE=%PROJECT%"
if /i not "%JOB%"=="double-click" goto placed
set "PLACE=%USERS_PLACE%"
set "PYTHONPYCACHEPREFIX=%PLACE%\bytecode"
rem Older Pythons cannot find a project whose path has an accent, and Kivy has no build for Windows on Arm.
if not defined UV_PYTHON set "UV_PYTHON=cpython-3.13-windows-x86_64-none"
:placed
set "UV_PROJECT_ENVIRONMENT=%PLACE%\.venv"
set "VIRTUAL_ENV="
rem A school's or a firm's network may sign sites with a certificate that only the system knows.
if not defined UV_SYSTEM_CERTS set "UV_SYSTEM_CERTS=1"

set "UV="
call :try_uv PROJECT
call :try_uv USERS_PLACE
if defined UV goto sync
set "UV=uv"
uv --version >nul 2>&1
if %ERRORLEVEL%==0 goto sync
call :fetch_uv
if not %ERRORLEVEL%==0 goto failed

rem uv takes a Python that is already here, or else fetches one. With everything in place it needs no network.
:sync
"%UV%" sync --frozen --inexact --project "%PROJECT%" %WANTED% --offline --quiet 2>nul
if %ERRORLEVEL%==0 goto ready
>&2 echo Downloading the app's packages, and Python if it is needed. They are about 250 MB.
"%UV%" sync --frozen --inexact --project "%PROJECT%" %WANTED%
if %ERRORLEVEL%==0 goto ready
call :no_disk_or_network
goto failed

:ready
if /i "%JOB%"=="setup" exit /b 0
if /i "%JOB%"=="test" goto test
if /i "%JOB%"=="double-click" >&2 echo Starting Dealer Assist. Leave this window open while you play: closing it closes the app.
"%PLACE%\.venv\Scripts\dealerassist.exe" %ARGUMENTS%
set "STATUS=%ERRORLEVEL%"
if not %STATUS%==0 if /i "%JOB%"=="double-click" pause
exit /b %STATUS%

:test
cd /d "%PROJECT%"
.venv\Scripts\python.exe -m pytest %ARGUMENTS%
exit /b %ERRORLEVEL%

:failed
rem The window would close before the reason could be read.
if /i "%JOB%"=="double-click" pause
exit /b 1


rem Takes the name of a variable, because "call" would spoil a path that holds a percent sign.
:try_uv
if defined UV exit /b 0
call set "UV=%%%1%%\.uv\Scripts\uv.exe"
"%UV%" --version >nul 2>&1
if not %ERRORLEVEL%==0 set "UV="
exit /b 0

rem uv.lock pins uv like any other package, so it has the address and the checksum. A wheel is a ZIP file.
rem The tools are Windows' own. They are given only plain file names, since some cannot open a path in any alphabet.
:fetch_uv
>&2 echo Setting up Dealer Assist. This happens once, needs the internet, and takes a few minutes.
if not exist "%SystemRoot%\System32\tar.exe" goto old_windows
set "SCRATCH=%PLACE%\.uv\download-%RANDOM%"
mkdir "%PLACE%\.uv\Scripts" 2>nul
mkdir "%SCRATCH%" 2>nul
if not exist "%SCRATCH%" goto cannot_save
>"%PLACE%\.uv\.gitignore" echo *
pushd "%SCRATCH%"
call :download_uv
set "STATUS=%ERRORLEVEL%"
popd
rmdir /s /q "%SCRATCH%"
exit /b %STATUS%

:download_uv
set "ADDRESS="
findstr /r "uv-[0-9.]*-py3-none-win_amd64" <"%PROJECT%\uv.lock" >pinned.txt
for /f "tokens=4,7 delims=, " %%a in (pinned.txt) do (
    set "ADDRESS=%%~a"
    set "CHECKSUM=%%~b"
    set "WHEEL=%%~nxa"
)
if not defined ADDRESS goto not_whole
if defined DEALERASSIST_UV_MIRROR set "ADDRESS=%DEALERASSIST_UV_MIRROR%/%WHEEL%"
>&2 echo Downloading the installer, uv.
curl --fail --location --progress-bar --connect-timeout 20 --speed-time 60 --speed-limit 100 --output uv.zip "%ADDRESS%"
if not %ERRORLEVEL%==0 goto no_disk_or_network
certutil -hashfile uv.zip SHA256 >checksum.txt
set "MATCHES="
for /f %%a in (checksum.txt) do if /i "sha256:%%a"=="%CHECKSUM%" set "MATCHES=yes"
if not defined MATCHES goto wrong_file
"%SystemRoot%\System32\tar.exe" -xf uv.zip --strip-components 2 "uv-*.data/scripts/uv.exe"
if not %ERRORLEVEL%==0 goto no_disk_or_network
set "UV=%PLACE%\.uv\Scripts\uv.exe"
move /y uv.exe "%UV%" >nul
"%UV%" --version >nul
if not %ERRORLEVEL%==0 goto blocked
exit /b 0

:no_disk_or_network
call :sorry
>&2 echo A download failed. Connect this computer to the internet, see that its disk has 2 GB of room, and start again.
>&2 echo If the Wi-Fi has a sign-in page, sign in with a browser first. If it blocks downloads, use a phone's hotspot.
exit /b 1

:wrong_file
call :sorry
>&2 echo The download was not the expected file, so it was thrown away.
>&2 echo If the Wi-Fi has a sign-in page, sign in with a browser. Or use another network. Then start again.
exit /b 1

:not_whole
call :sorry
>&2 echo This folder is not whole. Extract the ZIP file again, and start from the new folder.
exit /b 1

:cannot_save
call :sorry
>&2 echo Nothing can be saved in "%PLACE%".
>&2 echo Make 2 GB of room on the disk, or log in as a user who may save there.
exit /b 1

:old_windows
call :sorry
>&2 echo It needs Windows 10 or 11, with its updates. Run Windows Update, or use another computer.
exit /b 1

:blocked
call :sorry
>&2 echo This computer will not run "%UV%".
>&2 echo Allow it in the antivirus program, or ask whoever looks after the computer. Windows must be 64-bit.
exit /b 1

:sorry
>&2 echo.
>&2 echo Dealer Assist could not be set up.
exit /b 0
