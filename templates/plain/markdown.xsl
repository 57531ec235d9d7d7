<?xml version="1.0" encoding="UTF-8"?>
<!-- Markdown, in a mode of its own so that a page can hold it too. All text goes through quote(). -->
<xsl:stylesheet version="1.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform"
                xmlns:brief="urn:hpcbrief" exclude-result-prefixes="brief">
  <xsl:include href="common.xsl"/>

  <xsl:template match="report" mode="markdown">
    <xsl:variable name="details"><xsl:apply-templates select="heading" mode="details"/></xsl:variable>
    <xsl:value-of select="concat('### ', brief:quote(heading/title), '&#10;&#10;')"/>
    <xsl:if test="heading/detail">
      <xsl:value-of select="concat('*', brief:quote(normalize-space($details)), '*&#10;&#10;')"/>
    </xsl:if>
    <xsl:for-each select="heading/message">
      <xsl:value-of select="concat('&gt; Note: ', brief:quote(.), '&#10;&#10;')"/>
    </xsl:for-each>
    <xsl:apply-templates select="$told/panel[.//verdict | .//finding | .//note | .//fact | .//row]"
                         mode="markdown"/>
    <xsl:value-of select="concat('Made by ', @generator, '.&#10;')"/>
  </xsl:template>

  <xsl:template match="*" mode="markdown"/>

  <xsl:template match="text()" mode="markdown-words">
    <xsl:value-of select="brief:quote(.)"/>
  </xsl:template>

  <xsl:template match="code" mode="markdown-words">
    <xsl:value-of select="brief:quote-code(.)"/>
  </xsl:template>

  <xsl:template match="b" mode="markdown-words">**<xsl:apply-templates mode="markdown-words"/>**</xsl:template>

  <xsl:template match="panel" mode="markdown">
    <xsl:if test="not(.//verdict)">
      <xsl:value-of select="concat('#### ', brief:quote(@title), '&#10;&#10;')"/>
    </xsl:if>
    <xsl:apply-templates select="*" mode="markdown"/>
  </xsl:template>

  <xsl:template match="sides | view" mode="markdown">
    <xsl:apply-templates select="*" mode="markdown"/>
  </xsl:template>

  <xsl:template match="views" mode="markdown">
    <xsl:apply-templates select="view[position() = 1 or ../@group = 'run' or ../@group = 'side']" mode="markdown"/>
  </xsl:template>

  <xsl:template match="sides/side | views[@group = 'run']/view" mode="markdown">
    <xsl:value-of select="concat('##### ', brief:quote(concat(@label, @title)), '&#10;&#10;')"/>
    <xsl:apply-templates select="*" mode="markdown"/>
  </xsl:template>

  <xsl:template match="verdict" mode="markdown">
    <xsl:text>**</xsl:text>
    <xsl:apply-templates mode="markdown-words"/>
    <xsl:text>**&#10;&#10;</xsl:text>
  </xsl:template>

  <xsl:template match="note" mode="markdown">
    <xsl:if test="@kind">&gt; </xsl:if>
    <xsl:apply-templates mode="markdown-words"/>
    <xsl:text>&#10;&#10;</xsl:text>
  </xsl:template>

  <xsl:template match="shares" mode="markdown">
    <xsl:variable name="parts"><xsl:apply-templates select="." mode="words"/></xsl:variable>
    <xsl:value-of select="concat('Time: ', brief:quote($parts), '.&#10;&#10;')"/>
  </xsl:template>

  <xsl:template match="findings" mode="markdown">
    <xsl:apply-templates select=".//finding" mode="markdown"/>
    <xsl:text>&#10;</xsl:text>
  </xsl:template>

  <xsl:template match="finding" mode="markdown">
    <xsl:variable name="cost"><xsl:apply-templates select="." mode="cost"/></xsl:variable>
    <xsl:for-each select="ancestor::finding">
      <xsl:text>  </xsl:text>
    </xsl:for-each>
    <xsl:text>- **</xsl:text>
    <xsl:apply-templates select="title" mode="markdown-words"/>
    <xsl:value-of select="concat('** (', brief:quote($cost), '). ')"/>
    <xsl:apply-templates select="text" mode="markdown-words"/>
    <xsl:if test="advice"> **Try:** <xsl:apply-templates select="advice" mode="markdown-words"/></xsl:if>
    <xsl:value-of select="concat(' *(', brief:quote(basis), ')*&#10;')"/>
  </xsl:template>

  <xsl:template match="fold[@role = 'passed']" mode="markdown">
    <xsl:value-of select="concat(brief:quote(@title), '.&#10;&#10;')"/>
  </xsl:template>

  <xsl:template match="fold[list/item/@measurable]" mode="markdown">
    <xsl:text>Not measured:&#10;&#10;</xsl:text>
    <xsl:for-each select="list/item[@measurable]">
      <xsl:text>- </xsl:text>
      <xsl:apply-templates mode="markdown-words"/>
      <xsl:text>&#10;</xsl:text>
    </xsl:for-each>
    <xsl:text>&#10;</xsl:text>
  </xsl:template>

  <xsl:template match="facts[fact]" mode="markdown">
    <xsl:text>| |</xsl:text>
    <xsl:if test="not(side)"> |</xsl:if>
    <xsl:for-each select="side"><xsl:value-of select="concat(' ', brief:quote(.), ' |')"/></xsl:for-each>
    <xsl:text>&#10;|---|</xsl:text>
    <xsl:for-each select="fact[1]/value">---|</xsl:for-each>
    <xsl:for-each select="fact">
      <xsl:value-of select="concat('&#10;| ', brief:quote(@label), ' |')"/>
      <xsl:apply-templates select="value" mode="markdown"/>
    </xsl:for-each>
    <xsl:text>&#10;&#10;</xsl:text>
  </xsl:template>

  <!-- A row shows if every row above it is open. -->
  <xsl:template match="table | tree" mode="markdown">
    <xsl:text>|</xsl:text>
    <xsl:apply-templates select="column[@key != 'bar']" mode="markdown"/>
    <xsl:text>&#10;|</xsl:text>
    <xsl:for-each select="column[@key != 'bar']">---<xsl:if test="@kind = 'number'">:</xsl:if>|</xsl:for-each>
    <xsl:for-each select=".//row[not(ancestor::row[not(@open)])]">
      <xsl:text>&#10;|</xsl:text>
      <xsl:for-each select="ancestor::row">&amp;emsp;</xsl:for-each>
      <xsl:apply-templates select="cell[not(divergence)]" mode="markdown"/>
    </xsl:for-each>
    <xsl:text>&#10;&#10;</xsl:text>
  </xsl:template>

  <xsl:template match="column | cell | value" mode="markdown">
    <xsl:variable name="words"><xsl:apply-templates select="." mode="words"/></xsl:variable>
    <xsl:value-of select="concat(' ', brief:quote($words), ' |')"/>
  </xsl:template>
</xsl:stylesheet>
