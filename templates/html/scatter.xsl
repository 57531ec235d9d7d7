<?xml version="1.0" encoding="UTF-8"?>
<!-- Points under a roof, on logarithmic axes. render/blocks/scatter.h has the geometry. -->
<xsl:stylesheet version="1.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform"
                xmlns:brief="urn:hpcbrief" exclude-result-prefixes="brief">
  <xsl:template match="scatter">
    <figure class="scatter">
      <svg width="88%" height="346" overflow="visible" font-size="11" fill="currentColor"
           role="group" aria-label="{@title}">
        <g transform="translate(56 28)">
          <text x="-6" y="-14" text-anchor="end" opacity=".7"><xsl:value-of select="@y-title"/></text>
          <xsl:apply-templates select="level | tick | ceiling | dot"/>
          <text x="50%" y="313" text-anchor="middle" opacity=".7">
            <xsl:value-of select="@x-title"/>
          </text>
        </g>
      </svg>
    </figure>
  </xsl:template>

  <xsl:template match="scatter/level">
    <line x2="100%" y1="{@y}" y2="{@y}" stroke="#8a97a5" opacity=".3"/>
    <text x="-6" y="{@y}" dy="4" text-anchor="end"><xsl:value-of select="."/></text>
  </xsl:template>

  <xsl:template match="scatter/tick">
    <line x1="{@x}%" x2="{@x}%" y2="280" stroke="#8a97a5" opacity=".3"/>
    <text x="{@x}%" y="295" text-anchor="middle"><xsl:value-of select="."/></text>
  </xsl:template>

  <xsl:template match="scatter/ceiling">
    <line x1="{@x}%" y1="{@y}" x2="{@to-x}%" y2="{@to-y}" stroke="currentColor" stroke-width="2"
          stroke-linecap="round"/>
    <text x="{@label-x}%" y="{@label-y}" dy="-8" text-anchor="end" font-weight="bold">
      <xsl:value-of select="."/>
    </text>
  </xsl:template>

  <xsl:template match="scatter/dot">
    <circle cx="{@x}%" cy="{@y}" r="{@radius}" fill="{brief:colour('series-1')}" fill-opacity=".7">
      <title><xsl:value-of select="."/></title>
    </circle>
    <xsl:if test="@label">
      <text x="{@x}%" y="{@y}" dx="13" dy="4" text-anchor="{@anchor}">
        <xsl:if test="@anchor = 'end'"><xsl:attribute name="dx">-13</xsl:attribute></xsl:if>
        <xsl:value-of select="@label"/>
      </text>
    </xsl:if>
  </xsl:template>
</xsl:stylesheet>
