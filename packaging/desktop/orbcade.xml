<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-orbcade-replay">
    <comment>Orbcade replay</comment>
    <icon name="orbcade"/>
    <glob pattern="*.orbreplay"/>
    <magic><match type="string" offset="0" value="ORBREPLAY\r\n\x1a"/></magic>
  </mime-type>
  <mime-type type="text/x-orbcade-level">
    <comment>Orbcade bubble levels</comment>
    <icon name="orbcade"/>
    <sub-class-of type="text/plain"/>
    <glob pattern="*.lvl"/>
  </mime-type>
</mime-info>
