<?xml version="1.0" encoding="UTF-8"?>
<!-- Sentences, and what may stand inside one. -->
<xsl:stylesheet version="1.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform">
  <xsl:template match="verdict">
    <h3 class="verdict"><xsl:apply-templates/></h3>
  </xsl:template>

  <xsl:template match="help">
    <p class="help"><xsl:apply-templates/></p>
  </xsl:template>

  <xsl:template match="note">
    <p class="{normalize-space(concat('note ', @kind))}">
      <xsl:copy-of select="@id"/>
      <xsl:apply-templates/>
    </p>
  </xsl:template>

  <xsl:template match="code | b">
    <xsl:copy>
      <xsl:apply-templates select="@full"/>
      <xsl:apply-templates/>
    </xsl:copy>
  </xsl:template>

  <xsl:template match="a[@to]">
    <a href="#{@to}"><xsl:apply-templates/></a>
  </xsl:template>

  <xsl:template match="@full | @help">
    <xsl:attribute name="title"><xsl:value-of select="."/></xsl:attribute>
  </xsl:template>

  <xsl:template match="@*" mode="small">
    <xsl:text> </xsl:text>
    <small><xsl:value-of select="."/></small>
  </xsl:template>
</xsl:stylesheet>
