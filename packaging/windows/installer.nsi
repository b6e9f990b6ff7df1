; Installs for one user, with no administrator. package.sh defines VERSION, FILES, ICON and OUT.
Unicode true
Target amd64-unicode
ManifestDPIAware true
RequestExecutionLevel user
SetCompressor /SOLID lzma
!include MUI2.nsh
!include LogicLib.nsh

Name Orbcade
OutFile "${OUT}"
InstallDir "$LOCALAPPDATA\Programs\Orbcade"
!define CLASSES "Software\Classes"
!define ENTRY "Software\Microsoft\Windows\CurrentVersion\Uninstall\Orbcade"
InstallDirRegKey HKCU "${ENTRY}" InstallLocation

!define MUI_ICON "${ICON}"
!define MUI_UNICON "${ICON}"
!define MUI_FINISHPAGE_RUN "$INSTDIR\orbcade.exe"
!insertmacro MUI_PAGE_DIRECTORY
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English
!insertmacro MUI_LANGUAGE German
!insertmacro MUI_LANGUAGE Spanish
!insertmacro MUI_LANGUAGE French
!insertmacro MUI_LANGUAGE PortugueseBR
!insertmacro MUI_LANGUAGE Japanese

; After the "--", nothing in a link can be taken for a flag.
!macro register CLASS TITLE
  WriteRegStr HKCU "${CLASSES}\${CLASS}" "" "${TITLE}"
  WriteRegStr HKCU "${CLASSES}\${CLASS}\DefaultIcon" "" "$INSTDIR\orbcade.exe,0"
  WriteRegStr HKCU "${CLASSES}\${CLASS}\shell\open\command" "" '"$INSTDIR\orbcade.exe" -- "%1"'
!macroend

; Other programs use .lvl too, so an extension that is taken only gains a choice under "Open with".
!macro associate EXTENSION CLASS TITLE
  !insertmacro register "${CLASS}" "${TITLE}"
  WriteRegStr HKCU "${CLASSES}\${EXTENSION}\OpenWithProgids" "${CLASS}" ""
  ReadRegStr $0 HKCR "${EXTENSION}" ""
  ReadRegStr $1 HKCU "${CLASSES}\${EXTENSION}" ""
  ${If} "$0$1" == ""
    WriteRegStr HKCU "${CLASSES}\${EXTENSION}" "" "${CLASS}"
  ${EndIf}
!macroend

!macro dissociate EXTENSION CLASS
  DeleteRegKey HKCU "${CLASSES}\${CLASS}"
  DeleteRegValue HKCU "${CLASSES}\${EXTENSION}\OpenWithProgids" "${CLASS}"
  ReadRegStr $0 HKCU "${CLASSES}\${EXTENSION}" ""
  ${If} $0 == "${CLASS}"
    DeleteRegValue HKCU "${CLASSES}\${EXTENSION}" ""
  ${EndIf}
!macroend

!macro tell_explorer
  System::Call "shell32::SHChangeNotify(i 0x08000000, i 0, p 0, p 0)"
!macroend

Section
  ; The page's files have new names in each version, so the old ones are removed first.
  ReadRegStr $0 HKCU "${ENTRY}" InstallLocation
  ${If} $0 == $INSTDIR
    ExecWait '"$INSTDIR\uninstall.exe" /S _?=$INSTDIR'
  ${EndIf}
  SetOutPath "$INSTDIR"
  File /r "${FILES}/*"
  WriteUninstaller "$INSTDIR\uninstall.exe"
  CreateShortcut "$SMPROGRAMS\Orbcade.lnk" "$INSTDIR\orbcade.exe"

  !insertmacro register orbcade "URL:Orbcade invite"
  WriteRegStr HKCU "${CLASSES}\orbcade" "URL Protocol" ""
  !insertmacro associate .orbreplay Orbcade.Replay "Orbcade replay"
  !insertmacro associate .lvl Orbcade.Levels "Orbcade levels"
  !insertmacro tell_explorer

  WriteRegStr HKCU "${ENTRY}" DisplayName Orbcade
  WriteRegStr HKCU "${ENTRY}" DisplayVersion "${VERSION}"
  WriteRegStr HKCU "${ENTRY}" DisplayIcon "$INSTDIR\orbcade.exe"
  WriteRegStr HKCU "${ENTRY}" InstallLocation "$INSTDIR"
  WriteRegStr HKCU "${ENTRY}" UninstallString '"$INSTDIR\uninstall.exe"'
  WriteRegDWORD HKCU "${ENTRY}" NoModify 1
  WriteRegDWORD HKCU "${ENTRY}" NoRepair 1
SectionEnd

; The profile stays. So does whatever else is in the folder: package.sh lists each file by name.
Section Uninstall
  !include "${FILES}.nsh"
  Delete "$INSTDIR\uninstall.exe"
  RMDir "$INSTDIR"
  Delete "$SMPROGRAMS\Orbcade.lnk"
  DeleteRegKey HKCU "${CLASSES}\orbcade"
  !insertmacro dissociate .orbreplay Orbcade.Replay
  !insertmacro dissociate .lvl Orbcade.Levels
  !insertmacro tell_explorer
  DeleteRegKey HKCU "${ENTRY}"
SectionEnd
