; The build defines VERSION, VERSION_NUMBERS, STAGE, SIZE_KB, REMOVALS, ICON, OUTPUT and COMPRESSOR.
Target amd64-unicode  ; 64-bit Wine cannot run the default 32-bit stub.
SetCompressor ${COMPRESSOR}
ManifestDPIAware true
RequestExecutionLevel user

!include MUI2.nsh
!include FileFunc.nsh
!include LogicLib.nsh
!include Sections.nsh
!include WinVer.nsh

!define UNINSTALL_KEY "Software\Microsoft\Windows\CurrentVersion\Uninstall\Ricochet"
!define CLASSES "Software\Classes"
!define FOLDER_VERB "${CLASSES}\Directory\shell\Ricochet"
!define BACKGROUND_VERB "${CLASSES}\Directory\Background\shell\Ricochet"
!define INI_VERB "${CLASSES}\SystemFileAssociations\.ini\shell\Ricochet"
!define PROGRAM "$INSTDIR\ricochet.exe"

Name Ricochet
BrandingText "Ricochet ${VERSION}"
OutFile "${OUTPUT}"
; Not $LOCALAPPDATA\Ricochet, which holds the user's settings and backups.
InstallDir "$LOCALAPPDATA\Programs\Ricochet"
InstallDirRegKey HKCU "${UNINSTALL_KEY}" InstallLocation

VIProductVersion "${VERSION_NUMBERS}"
VIAddVersionKey ProductName Ricochet
VIAddVersionKey ProductVersion "${VERSION}"
VIAddVersionKey FileVersion "${VERSION}"
VIAddVersionKey FileDescription "Ricochet installer"
VIAddVersionKey LegalCopyright "The authors of Ricochet"

!define MUI_ICON "${ICON}"
!define MUI_UNICON "${ICON}"
!define MUI_WELCOMEFINISHPAGE_BITMAP welcome.bmp
!define MUI_WELCOMEPAGE_TEXT "Ricochet edits the rules.ini and art.ini files of Tiberian Sun, and shows what \
  a value does as you type it.$\n$\nIt is installed for you alone and needs no administrator rights. An older \
  version is replaced; your settings, backups and mods stay as they are.$\n$\n$_CLICK"
!define MUI_COMPONENTSPAGE_NODESC
!define MUI_FINISHPAGE_RUN "${PROGRAM}"
!define MUI_UNCONFIRMPAGE_TEXT_TOP "Ricochet will be removed. Your settings, backups and mods will stay."
!insertmacro MUI_PAGE_WELCOME
!insertmacro MUI_PAGE_COMPONENTS
!insertmacro MUI_PAGE_DIRECTORY
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English

; A loaded DLL cannot be opened for writing, nor replaced or deleted.
!macro WaitUntilClosed FOLDER
  ${DoWhile} ${FileExists} "${FOLDER}\python311.dll"
    ClearErrors
    FileOpen $0 "${FOLDER}\python311.dll" a
    ${IfNot} ${Errors}
      FileClose $0
      ${Break}
    ${EndIf}
    ${IfNot} ${Cmd} `MessageBox MB_RETRYCANCEL|MB_ICONEXCLAMATION \
        "Ricochet is running. Save your work and close it first." /SD IDCANCEL IDRETRY`
      Abort "Ricochet is running."
    ${EndIf}
  ${Loop}
!macroend

!macro AddVerb KEY ARGUMENT
  WriteRegStr HKCU "${KEY}" "" "Open with Ricochet"
  WriteRegStr HKCU "${KEY}" Icon '"${PROGRAM}"'
  WriteRegStr HKCU "${KEY}\command" "" '"${PROGRAM}" "${ARGUMENT}"'
!macroend

Section Ricochet
  SectionIn RO
  !insertmacro WaitUntilClosed $INSTDIR
  ; Find this out before the old version is gone.
  CreateDirectory $INSTDIR
  ClearErrors
  GetTempFileName $0 $INSTDIR
  ${If} ${Errors}
    MessageBox MB_ICONSTOP "You cannot write to $INSTDIR. Run the installer again and choose another folder." /SD IDOK
    Abort "Cannot write to $INSTDIR."
  ${EndIf}
  Delete $0

  ; Only the old version's uninstaller knows which files were its own.
  ReadRegStr $1 HKCU "${UNINSTALL_KEY}" InstallLocation
  ${If} $1 != ""
  ${AndIf} ${FileExists} "$1\uninstall-ricochet.exe"
    !insertmacro WaitUntilClosed $1
    DetailPrint "Removing the old version"
    ExecWait '"$1\uninstall-ricochet.exe" /S _?=$1'
    Delete "$1\uninstall-ricochet.exe"
    RMDir $1
  ${EndIf}

  SetOutPath $INSTDIR
  File /r "${STAGE}/*"
  WriteUninstaller "$INSTDIR\uninstall-ricochet.exe"
  CreateShortcut "$SMPROGRAMS\Ricochet.lnk" "${PROGRAM}"

  WriteRegStr HKCU "${UNINSTALL_KEY}" DisplayName Ricochet
  WriteRegStr HKCU "${UNINSTALL_KEY}" DisplayVersion "${VERSION}"
  WriteRegStr HKCU "${UNINSTALL_KEY}" DisplayIcon "${PROGRAM}"
  WriteRegStr HKCU "${UNINSTALL_KEY}" InstallLocation $INSTDIR
  WriteRegStr HKCU "${UNINSTALL_KEY}" UninstallString '"$INSTDIR\uninstall-ricochet.exe"'
  WriteRegStr HKCU "${UNINSTALL_KEY}" QuietUninstallString '"$INSTDIR\uninstall-ricochet.exe" /S'
  WriteRegDWORD HKCU "${UNINSTALL_KEY}" EstimatedSize ${SIZE_KB}
  WriteRegDWORD HKCU "${UNINSTALL_KEY}" NoModify 1
  WriteRegDWORD HKCU "${UNINSTALL_KEY}" NoRepair 1
SectionEnd

; These add to the menus. What a double click on an .ini file does stays as it is.
Section '"Open with Ricochet" for folders and .ini files' OpenWith
  !insertmacro AddVerb "${FOLDER_VERB}" "%V"
  ; The root of a drive ends in a backslash, which would escape the closing quote.
  !insertmacro AddVerb "${BACKGROUND_VERB}" "%V\."
  !insertmacro AddVerb "${INI_VERB}" "%1"
  ; Windows 11 hides those verbs under "Show more options", but shows this under "Open with".
  !insertmacro AddVerb "${CLASSES}\Ricochet.ini\shell\open" "%1"
  WriteRegStr HKCU "${CLASSES}\.ini\OpenWithProgids" Ricochet.ini ""
SectionEnd

Section /o "Desktop shortcut" DesktopShortcut
  CreateShortcut "$DESKTOP\Ricochet.lnk" "${PROGRAM}"
SectionEnd

Function .onInit
  ${IfNot} ${AtLeastWin10}
    MessageBox MB_ICONSTOP "Ricochet needs Windows 10 or later." /SD IDOK
    Abort
  ${EndIf}

  ; An upgrade starts from the choices of the last installation.
  ${GetParameters} $0
  ClearErrors
  ${GetOptions} $0 "/Desktop" $1
  ${IfNot} ${Errors}
  ${OrIf} ${FileExists} "$DESKTOP\Ricochet.lnk"
    !insertmacro SelectSection ${DesktopShortcut}
  ${EndIf}
  ReadRegStr $0 HKCU "${UNINSTALL_KEY}" InstallLocation
  ReadRegStr $1 HKCU "${FOLDER_VERB}" ""
  ${If} $0 != ""
  ${AndIf} $1 == ""
    !insertmacro UnselectSection ${OpenWith}
  ${EndIf}
FunctionEnd

Section Uninstall
  !insertmacro WaitUntilClosed $INSTDIR
  !include "${REMOVALS}"
  Delete "$INSTDIR\uninstall-ricochet.exe"
  RMDir $INSTDIR
  Delete "$SMPROGRAMS\Ricochet.lnk"
  Delete "$DESKTOP\Ricochet.lnk"
  DeleteRegKey HKCU "${FOLDER_VERB}"
  DeleteRegKey HKCU "${BACKGROUND_VERB}"
  DeleteRegKey HKCU "${INI_VERB}"
  DeleteRegKey HKCU "${CLASSES}\Ricochet.ini"
  DeleteRegValue HKCU "${CLASSES}\.ini\OpenWithProgids" Ricochet.ini
  DeleteRegKey HKCU "${UNINSTALL_KEY}"
SectionEnd
