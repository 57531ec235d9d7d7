<?xml version="1.0" encoding="UTF-8"?>
<!-- Findings, each with its children, and the lists of what else was checked. -->
<xsl:stylesheet version="1.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform">
  <xsl:template match="findings">
    <xsl:apply-templates select="finding"/>
  </xsl:template>

  <xsl:template match="finding">
    <div class="finding {@severity}" id="{@id}">
      <a class="cost" href="#{@id}">
        <xsl:value-of select="(@seconds | @share)[1]"/>
        <xsl:if test="not(@share or @seconds)"><small>note</small></xsl:if>
        <xsl:if test="@share and not(parent::finding)">
          <xsl:text> </xsl:text>
          <small>
            <xsl:value-of select="@severity"/>
            <xsl:if test="@seconds">, <xsl:value-of select="@share"/></xsl:if>
          </small>
        </xsl:if>
      </a>
      <div>
        <h4><xsl:apply-templates select="title/node()"/></h4>
        <p><xsl:apply-templates select="text/node()"/></p>
        <xsl:for-each select="advice">
          <p><b>Try:</b><xsl:text> </xsl:text><xsl:apply-templates/></p>
        </xsl:for-each>
        <p class="basis">
          <xsl:for-each select="link[a/@to]"><xsl:apply-templates/> &#183; </xsl:for-each>
          <xsl:apply-templates select="basis/node()"/> &#183; rule <xsl:value-of select="@rule"/>
        </p>
        <xsl:apply-templates select="finding"/>
      </div>
    </div>
  </xsl:template>

  <xsl:template match="list">
    <ul>
      <xsl:for-each select="item">
        <li>
          <xsl:apply-templates/>
          <xsl:apply-templates select="@note" mode="small"/>
        </li>
      </xsl:for-each>
    </ul>
  </xsl:template>

  <!-- What the button "Copy summary" copies. -->
  <xsl:template match="report" mode="summary">
    <xsl:if test="page[1]//verdict">
      <textarea id="summary-text" hidden="" aria-label="The summary as Markdown">
        <xsl:apply-templates select="." mode="markdown"/>
      </textarea>
    </xsl:if>
  </xsl:template>
</xsl:stylesheet>
