<?xml version="1.0" encoding="UTF-8"?>
<!-- What the terminal is told after a page has been written: the verdict and the top findings. -->
<xsl:stylesheet version="1.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform"
                xmlns:brief="urn:hpcbrief">
  <xsl:include href="plain/common.xsl"/>
  <xsl:output method="text" encoding="UTF-8"/>

  <xsl:template match="/report">
    <xsl:apply-templates select="page[1]//verdict"/>
    <xsl:for-each select="page[1][@id = 'compare']/panel[1]/note[@kind = 'lead'] |
                          page[1]/panel/note[@part] |
                          page[1]/panel/note[@trial] | $told[position() > 1][@id != 'summary'][last()]/panel/verdict">
      <xsl:value-of select="brief:fill(., '  ', '  ')"/>
    </xsl:for-each>
    <xsl:for-each select="(page[1][@id != 'compare']/panel/findings/finding)[position() &lt;= 3]">
      <xsl:variable name="cost"><xsl:apply-templates select="." mode="cost"/></xsl:variable>
      <xsl:value-of select="brief:fill(concat(title, ' (', $cost, ')'), '  * ', '    ')"/>
    </xsl:for-each>
    <xsl:apply-templates select="$told[position() > 1][@id = 'summary']//verdict"/>
  </xsl:template>

  <xsl:template match="verdict">
    <xsl:variable name="label">
      <xsl:if test="ancestor::side"><xsl:value-of select="ancestor::side/@label"/>: </xsl:if>
    </xsl:variable>
    <xsl:value-of select="brief:fill(concat($label, .), '', '')"/>
  </xsl:template>
</xsl:stylesheet>
