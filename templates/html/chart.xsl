<?xml version="1.0" encoding="UTF-8"?>
<!-- A chart fills any width while its text keeps its size: text is placed by percentages, and only
     the paths are stretched. render/blocks/plot.h has the geometry. -->
<xsl:stylesheet version="1.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform"
                xmlns:brief="urn:hpcbrief" exclude-result-prefixes="brief">
  <xsl:template match="chart">
    <figure class="chart" data-tips="{@tips}">
      <xsl:copy-of select="@id"/>
      <figcaption class="key">
        <xsl:if test="@caption"><b><xsl:value-of select="@title"/></b></xsl:if>
        <xsl:if test="@y-title"><small><xsl:value-of select="@y-title"/></small></xsl:if>
        <xsl:for-each select="series">
          <xsl:text> </xsl:text>
          <span><xsl:call-template name="swatch"/><xsl:value-of select="@name"/></span>
        </xsl:for-each>
      </figcaption>
      <svg class="canvas" width="85%" height="228" overflow="visible" font-size="11"
           fill="currentColor" role="group" aria-label="{@title}">
        <g transform="translate(56 20)">
          <xsl:apply-templates select="level"/>
          <svg class="window" y="-20" height="228" overflow="visible">
            <svg class="plot" y="20" overflow="visible" text-anchor="middle">
              <svg class="marks" height="170" viewBox="0 0 1000 170" preserveAspectRatio="none"
                   overflow="visible">
                <xsl:apply-templates select="series"/>
                <xsl:apply-templates select="series/@ranges"/>
              </svg>
              <xsl:apply-templates select="series/point | tick | group | callout"/>
            </svg>
          </svg>
          <xsl:if test="@x-title">
            <text class="soft" x="50%" y="202" text-anchor="middle">
              <xsl:value-of select="@x-title"/>
            </text>
          </xsl:if>
        </g>
      </svg>
    </figure>
  </xsl:template>

  <xsl:template match="chart/level">
    <line x2="100%" y1="{@y}" y2="{@y}" stroke="#8a97a5" opacity=".3"/>
    <text x="-6" y="{@y}" dy="4" text-anchor="end"><xsl:value-of select="."/></text>
  </xsl:template>

  <xsl:template match="series[@mark = 'bars']">
    <path d="{@path}" fill="{brief:colour(@colour)}" shape-rendering="crispEdges"/>
  </xsl:template>

  <xsl:template match="series">
    <path d="{@path}" fill="none" stroke="{brief:colour(@colour)}" stroke-width="2"
          stroke-linecap="round" stroke-linejoin="round" vector-effect="non-scaling-stroke">
      <xsl:if test="@thickness">
        <xsl:attribute name="stroke-width"><xsl:value-of select="@thickness"/></xsl:attribute>
      </xsl:if>
      <xsl:if test="@mark = 'guide'">
        <xsl:attribute name="stroke-dasharray">4 6</xsl:attribute>
      </xsl:if>
    </path>
  </xsl:template>

  <!-- Over bars of its own colour a range could not be seen. -->
  <xsl:template match="series[@mark = 'bars']/@ranges" priority="1">
    <path d="{.}" stroke="currentColor" opacity=".6" vector-effect="non-scaling-stroke"/>
  </xsl:template>

  <xsl:template match="series[@band]/@ranges" priority="2">
    <path d="{.}" stroke="{brief:colour(../@colour)}" stroke-width="{../@band}" opacity=".2"
          shape-rendering="crispEdges">
      <xsl:if test="../@mark = 'bars'">
        <xsl:attribute name="stroke">currentColor</xsl:attribute>
        <xsl:attribute name="opacity">.28</xsl:attribute>
      </xsl:if>
    </path>
  </xsl:template>

  <xsl:template match="series/@ranges">
    <path d="{.}" stroke="{brief:colour(../@colour)}" stroke-width="2" opacity=".4"
          vector-effect="non-scaling-stroke"/>
  </xsl:template>

  <xsl:template match="series/point[@link]" priority="1">
    <a href="#{@link}" aria-label="{.}">
      <title><xsl:value-of select="."/></title>
      <xsl:call-template name="point"/>
    </a>
  </xsl:template>

  <xsl:template match="series/point" name="point">
    <circle cx="{@x}%" cy="{@y}" r="3.5" fill="{brief:colour(../@colour)}"/>
  </xsl:template>

  <xsl:template match="chart/tick">
    <text class="tick" x="{@x}%" y="185">
      <xsl:if test="@strong"><xsl:attribute name="font-weight">bold</xsl:attribute></xsl:if>
      <xsl:value-of select="."/>
    </text>
  </xsl:template>

  <xsl:template match="chart/group">
    <text class="soft" x="{@x}%" y="201"><xsl:value-of select="."/></text>
  </xsl:template>

  <xsl:template match="chart/callout">
    <text x="{@x}%" y="{@y}" dy="-7" text-anchor="{@anchor}" font-weight="bold">
      <xsl:value-of select="."/>
    </text>
    <line x1="{@x}%" x2="{@x}%" y1="{@y}" y2="{@y}" transform="translate(0 -2)"
          stroke="currentColor" stroke-width="4" stroke-linecap="round"/>
  </xsl:template>
</xsl:stylesheet>
