<?xml version="1.0" encoding="UTF-8"?>
<!-- The badge of a site or a program, as an SVG file. The colours are dark enough for white text. -->
<xsl:stylesheet version="1.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform"
                xmlns="http://www.w3.org/2000/svg">
  <xsl:output method="xml" encoding="UTF-8" omit-xml-declaration="yes"/>

  <xsl:template match="/report">
    <svg width="{@width}" height="20" role="img" font-family="sans-serif" font-size="11">
      <title><xsl:value-of select="concat(half[1], ': ', half[2])"/></title>
      <clipPath id="corners"><rect width="{@width}" height="20" rx="3"/></clipPath>
      <g clip-path="url(#corners)"><xsl:apply-templates select="half"/></g>
    </svg>
  </xsl:template>

  <xsl:template match="half">
    <rect x="{@x}" width="{@width}" height="20">
      <xsl:attribute name="fill"><xsl:apply-templates select="@colour"/></xsl:attribute>
    </rect>
    <text x="{@text-x}" y="14" fill="#fff" textLength="{@text-width}" lengthAdjust="spacingAndGlyphs">
      <xsl:value-of select="."/>
    </text>
  </xsl:template>

  <xsl:template match="@colour">#586777</xsl:template>
  <xsl:template match="@colour[. = 'subject']">#123e63</xsl:template>
  <xsl:template match="@colour[. = 'good']">#1d7446</xsl:template>
  <xsl:template match="@colour[. = 'bad']">#b3261e</xsl:template>
</xsl:stylesheet>
