<?xml version="1.0" encoding="UTF-8"?>
<!-- What plain text and Markdown have in common: they tell of the pages that give a verdict. -->
<xsl:stylesheet version="1.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform">
  <xsl:variable name="told"
                select="/report/page[position() = 1 or @id = 'compare' or @id = 'scaling' or
                                     (@id = 'summary' and ../@tells-runs)]"/>

  <xsl:template match="column" mode="words">
    <xsl:value-of select="."/>
    <xsl:if test="@unit"> (<xsl:value-of select="@unit"/>)</xsl:if>
    <xsl:if test="@side"><xsl:value-of select="concat(' ', @side)"/></xsl:if>
  </xsl:template>

  <xsl:template match="cell | value" mode="words">
    <xsl:value-of select="normalize-space()"/>
    <xsl:if test="@note"> (<xsl:value-of select="normalize-space(@note)"/>)</xsl:if>
  </xsl:template>

  <xsl:template match="finding" mode="cost">
    <xsl:choose>
      <xsl:when test="not(@share or @seconds)">note</xsl:when>
      <xsl:when test="parent::finding"><xsl:value-of select="(@seconds | @share)[1]"/></xsl:when>
      <xsl:otherwise>
        <xsl:for-each select="@seconds | @share"><xsl:value-of select="."/>, </xsl:for-each>
        <xsl:value-of select="@severity"/>
      </xsl:otherwise>
    </xsl:choose>
  </xsl:template>

  <!-- A site's links to its other pages mean nothing in a copied summary. -->
  <xsl:template match="heading" mode="details">
    <xsl:for-each select="detail[not(a)]">
      <xsl:value-of select="."/>
      <xsl:if test="position() != last()">, </xsl:if>
    </xsl:for-each>
  </xsl:template>

  <xsl:template match="shares" mode="words">
    <xsl:for-each select="part">
      <xsl:value-of select="concat(., ' ', @value)"/>
      <xsl:if test="@share"> (<xsl:value-of select="@share"/>)</xsl:if>
      <xsl:if test="position() != last()">, </xsl:if>
    </xsl:for-each>
  </xsl:template>
</xsl:stylesheet>
