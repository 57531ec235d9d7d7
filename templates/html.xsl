<?xml version="1.0" encoding="UTF-8"?>
<!-- The report document as one HTML page. Each kind of block has its own file in html/. -->
<xsl:stylesheet version="1.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform">
  <xsl:include href="html/hooks.xsl"/>
  <xsl:include href="html/frame.xsl"/>
  <xsl:include href="html/colours.xsl"/>
  <xsl:include href="html/prose.xsl"/>
  <xsl:include href="html/findings.xsl"/>
  <xsl:include href="plain/markdown.xsl"/>
  <xsl:include href="html/facts.xsl"/>
  <xsl:include href="html/tables.xsl"/>
  <xsl:include href="html/chart.xsl"/>
  <xsl:include href="html/scatter.xsl"/>
  <xsl:include href="html/heatmap.xsl"/>
  <xsl:include href="html/site.xsl"/>
  <xsl:include href="html/flame.xsl"/>
  <xsl:include href="html/lanes.xsl"/>
  <xsl:include href="html/divergence.xsl"/>
  <xsl:include href="html/sharing.xsl"/>
  <xsl:include href="html/sides.xsl"/>

  <xsl:output method="html" encoding="UTF-8" indent="no" doctype-system="about:legacy-compat"/>

  <!-- The built-in assets. These are written raw, so nothing from a profile may join them. -->
  <xsl:param name="style"/>
  <xsl:param name="script"/>
  <xsl:param name="script-hash"/>

  <!-- Set when two threads lay the page out together; see render/xslt/transform.h. -->
  <xsl:param name="shares-panels"/>
</xsl:stylesheet>
