@echo off
rem Double-click this file to start Dealer Assist. If Windows will not open it, see docs\install.md.
title Dealer Assist
rem With no "call", run.cmd takes over and does not come back.
if exist "%~dp0run.cmd" "%~dp0run.cmd" double-click %*
rem From inside a ZIP file, Windows unpacks only the file that was opened.
echo This file must stay with the rest of its folder.
echo Right-click the ZIP file, choose Extract All, and start it from the new folder.
pause
exit /b 1
