<?xml version="1.0" encoding="UTF-8"?>
<!-- Bars that run left or right from zero. Their figures stand in the cells beside them. -->
<xsl:stylesheet version="1.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform"
                xmlns:brief="urn:hpcbrief" exclude-result-prefixes="brief">
  <xsl:template match="divergence">
    <svg class="divergence" width="220" height="20" aria-hidden="true">
      <xsl:apply-templates select="band | swing"/>
      <line x1="{@zero}%" x2="{@zero}%" y2="20" stroke="#8a97a5"/>
      <xsl:apply-templates select="whisker | dot"/>
    </svg>
  </xsl:template>

  <xsl:template match="divergence/band">
    <rect x="{@x}%" width="{@width}%" y="1" height="18" fill="#8a97a5" fill-opacity="0.16"/>
  </xsl:template>

  <xsl:template match="divergence/swing">
    <rect x="{@x}%" width="{@width}%" y="4" height="12" fill="{brief:colour(@colour)}"/>
  </xsl:template>

  <xsl:template match="divergence/whisker">
    <g stroke="currentColor">
      <line x1="{@x}%" x2="{@end}%" y1="10" y2="10"/>
      <line x1="{@x}%" x2="{@x}%" y1="6" y2="14"/>
      <line x1="{@end}%" x2="{@end}%" y1="6" y2="14"/>
    </g>
  </xsl:template>

  <xsl:template match="divergence/dot">
    <circle cx="{@x}%" cy="10" r="2.5" fill="#fff" stroke="#1b2733"/>
  </xsl:template>
</xsl:stylesheet>
