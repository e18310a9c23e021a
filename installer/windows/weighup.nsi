; A per-user installer, which needs no administrator. package.py defines the names in capitals.
Unicode true
ManifestDPIAware true
RequestExecutionLevel user
SetCompressor /SOLID lzma

Name "Weighup"
OutFile "${SETUP}"
; There is no choice of folder, so the uninstaller never empties one that holds anything else.
InstallDir "$LOCALAPPDATA\Programs\Weighup"

VIProductVersion "${VERSION}.0"
VIAddVersionKey ProductName "Weighup"
VIAddVersionKey FileDescription "Weighup setup"
VIAddVersionKey FileVersion "${VERSION}"
VIAddVersionKey LegalCopyright "See the licences folder"

!define CLASSES "Software\Classes"
!define PROGID "Weighup.Table"
!define UNINSTALL "Software\Microsoft\Windows\CurrentVersion\Uninstall\Weighup"

!include MUI2.nsh
!include FileFunc.nsh
!include LogicLib.nsh
!include "${EXTENSIONS}"

!define MUI_ICON "${ICON}"
!define MUI_UNICON "${ICON}"
!define MUI_WELCOMEPAGE_TEXT "${SUMMARY}$\r$\n$\r$\nThis installs Weighup for you alone."
!define MUI_FINISHPAGE_RUN "$INSTDIR\${WINDOW}"
!insertmacro MUI_PAGE_WELCOME
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English

; OpenWithProgids adds to "Open with". The extension's default is never written.
!macro Offer EXTENSION
  WriteRegStr HKCU "${CLASSES}\${EXTENSION}\OpenWithProgids" "${PROGID}" ""
!macroend

!macro Withdraw EXTENSION
  DeleteRegValue HKCU "${CLASSES}\${EXTENSION}\OpenWithProgids" "${PROGID}"
!macroend

; A running program cannot be deleted, and its libraries must not be pulled from under it.
!macro RemoveProgram
  ${Do}
    Delete "$INSTDIR\${WINDOW}"
    ${IfNot} ${FileExists} "$INSTDIR\${WINDOW}"
      ${Break}
    ${EndIf}
    MessageBox MB_RETRYCANCEL "Close Weighup, then choose Retry." /SD IDCANCEL IDRETRY +2
    Abort
  ${Loop}
  Delete "$INSTDIR\weighup.exe"
  RMDir /r "$INSTDIR\_internal"
!macroend

Section
  ; An older version's libraries would be loaded beside the new ones.
  !insertmacro RemoveProgram
  SetOutPath "$INSTDIR"
  File /r "${PROGRAM_FOLDER}\*"
  WriteUninstaller "$INSTDIR\uninstall.exe"
  CreateShortcut "$SMPROGRAMS\Weighup.lnk" "$INSTDIR\${WINDOW}"

  WriteRegStr HKCU "${CLASSES}\${PROGID}" "" "Spreadsheet"
  ; Windows then passes over Weighup when it picks a default, and still lists it under "Open with".
  WriteRegNone HKCU "${CLASSES}\${PROGID}" AllowSilentDefaultTakeOver
  WriteRegStr HKCU "${CLASSES}\${PROGID}\DefaultIcon" "" "$INSTDIR\${WINDOW},0"
  WriteRegStr HKCU "${CLASSES}\${PROGID}\shell\open" FriendlyAppName "Weighup"
  WriteRegStr HKCU "${CLASSES}\${PROGID}\shell\open\command" "" '"$INSTDIR\${WINDOW}" "%1"'
  !insertmacro ForEachExtension Offer
  ${RefreshShellIcons}

  WriteRegStr HKCU "${UNINSTALL}" DisplayName "Weighup"
  WriteRegStr HKCU "${UNINSTALL}" DisplayVersion "${VERSION}"
  WriteRegStr HKCU "${UNINSTALL}" DisplayIcon "$INSTDIR\${WINDOW}"
  WriteRegStr HKCU "${UNINSTALL}" UninstallString '"$INSTDIR\uninstall.exe"'
  WriteRegStr HKCU "${UNINSTALL}" QuietUninstallString '"$INSTDIR\uninstall.exe" /S'
  WriteRegDWORD HKCU "${UNINSTALL}" NoModify 1
  WriteRegDWORD HKCU "${UNINSTALL}" NoRepair 1
SectionEnd

; Settings and unsaved work are the user's, and stay.
Section Uninstall
  !insertmacro RemoveProgram
  Delete "$INSTDIR\uninstall.exe"
  RMDir "$INSTDIR"
  Delete "$SMPROGRAMS\Weighup.lnk"
  !insertmacro ForEachExtension Withdraw
  DeleteRegKey HKCU "${CLASSES}\${PROGID}"
  DeleteRegKey HKCU "${UNINSTALL}"
  ${RefreshShellIcons}
SectionEnd
