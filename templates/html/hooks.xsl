<?xml version="1.0" encoding="UTF-8"?>
<!-- Where a centre's own templates add to a page. Their names are stable. -->
<xsl:stylesheet version="1.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform">
  <!-- CSS after the built-in rules. The context is <report>. -->
  <xsl:template name="hook-style"/>

  <!-- <colour name="MPI" value="#e08a1e"/> elements that replace those of palette.xml. -->
  <xsl:variable name="own-palette" select="/.."/>

  <!-- Before the title. The context is <heading>. -->
  <xsl:template name="hook-logo"/>

  <!-- After the panels of each tab. The context is <page>. -->
  <xsl:template name="hook-panels"/>

  <!-- At the foot. The context is <report>. -->
  <xsl:template name="hook-footer"/>
</xsl:stylesheet>
