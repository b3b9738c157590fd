@echo off
rem Double-click this on Windows. It finds any Python for launch.py, which does the rest.
rem Keep it in ASCII with CRLF, and keep paths out of blocks: a folder may be named "a (1) & b".
setlocal EnableExtensions DisableDelayedExpansion
title Tablee
chcp 65001 >nul
set "HERE=%~dp0"
if not exist "%HERE%launch.py" goto alone

rem Each is run, not just looked for: the python.exe that comes with Windows is not Python.
set "FOUND="
set "TRIED=%PYTHON%"
if defined PYTHON call :try
set "TRIED=py"
call :try
set "TRIED=python"
call :try
for %%V in (15 14 13 12 11) do call :installed %%V
if not defined FOUND goto missing

call "%%FOUND%%" "%%HERE%%launch.py" open %*
if %errorlevel% equ 0 exit /b 0
goto failed

:installed
set "TRIED=%LocalAppData%\Programs\Python\Python3%1\python.exe"
call :try
set "TRIED=%ProgramFiles%\Python3%1\python.exe"
call :try
exit /b

:try
if defined FOUND exit /b
call "%%TRIED%%" -c "import sys" <nul >nul 2>nul
if %errorlevel% equ 0 set "FOUND=%TRIED%"
exit /b

:alone
echo Ce fichier ne fonctionne pas seul, ni depuis un dossier ZIP.
echo.
echo   1. Faites un clic droit sur le fichier ZIP, puis choisissez "Extraire tout".
echo   2. Dans le dossier obtenu, ouvrez "scripts", puis "Demarrer-Windows".
echo.
echo Pour le lancer depuis le Bureau, faites-en un raccourci.
goto failed

:missing
type "%HERE%launcher\python-windows.txt"

:failed
echo.
pause
exit /b 1
