<?xml version="1.0" encoding="UTF-8"?>
<!-- Ranks against their peers. A run of equal cells is one stroke, which keeps large maps small. -->
<xsl:stylesheet version="1.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform"
                xmlns:brief="urn:hpcbrief" exclude-result-prefixes="brief">
  <xsl:template match="heatmap">
    <figure class="heatmap" data-tips="{@tips}" data-side="{@side}" data-ranks="{@ranks}"
            data-each="{@ranks-per-cell}">
      <svg class="canvas" width="470" height="446" viewBox="0 0 470 446" font-size="11"
           fill="currentColor" role="img" aria-label="{@title}">
        <rect x="60" y="6" width="400" height="400" fill="none" stroke="#8a97a5" opacity=".5"/>
        <svg class="window" x="60" y="6" width="400" height="400" overflow="visible">
          <svg class="plot" overflow="visible">
            <svg class="marks" viewBox="0 -0.5 {@side} {@side}" shape-rendering="crispEdges">
              <xsl:for-each select="shade">
                <path class="{@colour}" d="{@path}" fill="none" stroke="{brief:colour(@colour)}"/>
              </xsl:for-each>
            </svg>
            <xsl:for-each select="tick">
              <text x="{@at}%" y="100%" dy="15" text-anchor="middle"><xsl:value-of select="."/></text>
              <text x="-6" y="{@at}%" dy="4" text-anchor="end"><xsl:value-of select="."/></text>
            </xsl:for-each>
          </svg>
        </svg>
        <g class="soft" text-anchor="middle">
          <text x="260" y="440">Peer</text>
          <text transform="translate(11 206) rotate(-90)">Rank</text>
        </g>
      </svg>
      <figcaption class="key">
        <b><xsl:value-of select="@title"/></b>
        <xsl:for-each select="shade">
          <xsl:text> </xsl:text>
          <span><xsl:call-template name="swatch"/><xsl:value-of select="."/></span>
        </xsl:for-each>
      </figcaption>
    </figure>
  </xsl:template>
</xsl:stylesheet>
