<?xml version="1.0" encoding="UTF-8"?>
<!-- Lanes have the frame and the classes of a chart, so that they line up with one and share its
     script. render/blocks/lanes.h has the geometry. -->
<xsl:stylesheet version="1.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform"
                xmlns:brief="urn:hpcbrief" exclude-result-prefixes="brief">
  <xsl:template match="lanes">
    <figure class="chart" data-tips="{@tips}">
      <figcaption class="key">
        <xsl:for-each select="key">
          <span><xsl:call-template name="swatch"/><xsl:value-of select="."/></span>
          <xsl:text> </xsl:text>
        </xsl:for-each>
      </figcaption>
      <svg class="canvas" width="85%" height="{@canvas}" overflow="visible" font-size="11"
           fill="currentColor" role="group" aria-label="{@title}">
        <g transform="translate(56 0)">
          <svg class="window" height="{@canvas}" overflow="visible">
            <svg class="plot" overflow="visible">
              <svg class="marks" height="{@height}" viewBox="0 0 1000 {@height}"
                   preserveAspectRatio="none">
                <g><xsl:apply-templates select="lane"/></g>
              </svg>
              <xsl:apply-templates select="lane/label | tick"/>
            </svg>
          </svg>
          <xsl:apply-templates select="lane/@title"/>
        </g>
      </svg>
    </figure>
  </xsl:template>

  <xsl:template match="lanes/lane">
    <g transform="translate(0 {@y})">
      <rect width="1000" height="{@height}" fill="#8a97a5" opacity=".15"/>
      <xsl:for-each select="area">
        <path d="{@path}" fill="{brief:colour(@colour)}"/>
      </xsl:for-each>
    </g>
  </xsl:template>

  <!-- On a narrow page these two are clipped, and never run into a neighbour. -->
  <xsl:template match="lane/@title">
    <svg overflow="hidden"><text y="{../@y}" dy="-4"><xsl:value-of select="."/></text></svg>
  </xsl:template>

  <xsl:template match="lane/label">
    <svg x="{@x}%" width="{@width}%" overflow="hidden">
      <text x="1" y="{../@y}" dy="-4"><xsl:value-of select="."/></text>
    </svg>
  </xsl:template>

  <xsl:template match="lanes/tick">
    <text class="tick" x="{@x}%" y="{../@height}" dy="11" text-anchor="middle">
      <xsl:value-of select="."/>
    </text>
  </xsl:template>
</xsl:stylesheet>
