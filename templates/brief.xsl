<?xml version="1.0" encoding="UTF-8"?>
<!-- What the terminal is told after a page has been written. -->
<xsl:stylesheet version="1.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform">
  <xsl:output method="text" encoding="UTF-8"/>

  <xsl:template match="/report">
    <xsl:for-each select="page[1]//verdict">
      <xsl:if test="ancestor::side"><xsl:value-of select="ancestor::side/@label"/>: </xsl:if>
      <xsl:value-of select="concat(., '&#10;')"/>
    </xsl:for-each>
  </xsl:template>
</xsl:stylesheet>
