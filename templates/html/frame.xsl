<?xml version="1.0" encoding="UTF-8"?>
<!-- What holds the blocks: the head, the tabs, panels, folds and views. -->
<xsl:stylesheet version="1.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform"
                xmlns:brief="urn:hpcbrief" exclude-result-prefixes="brief">
  <xsl:template match="/report">
    <html lang="en">
      <head>
        <xsl:apply-templates select="data" mode="head"/>
        <meta name="viewport" content="width=device-width,initial-scale=1"/>
        <meta http-equiv="Content-Security-Policy"
              content="default-src 'none'; script-src 'sha256-{$script-hash}'; style-src 'unsafe-inline'; img-src data:; base-uri 'none'; form-action 'none'"/>
        <meta name="generator" content="{@generator}"/>
        <title><xsl:value-of select="heading/title"/> - hpcbrief</title>
        <link rel="icon" href="data:,"/>
        <style>
          <xsl:value-of select="$style"/>
          <xsl:call-template name="current-tab-style"/>
          <xsl:call-template name="hook-style"/>
        </style>
      </head>
      <body>
        <header>
          <xsl:apply-templates select="heading"/>
          <nav aria-label="Tabs">
            <xsl:for-each select="page">
              <a href="#{@id}"><xsl:value-of select="@title"/></a>
              <xsl:text> </xsl:text>
            </xsl:for-each>
          </nav>
        </header>
        <main>
          <xsl:apply-templates select="page"/>
        </main>
        <footer>
          <p>Made by <xsl:value-of select="@generator"/></p>
          <xsl:apply-templates select="data" mode="footer"/>
          <xsl:call-template name="hook-footer"/>
          <xsl:apply-templates select="." mode="summary"/>
        </footer>
        <xsl:apply-templates select="*[not(self::heading or self::page)]"/>
        <script><xsl:value-of select="$script"/></script>
      </body>
    </html>
  </xsl:template>

  <!-- Without script, the address alone says which tab is open. Those selectors search the whole
       page once for each tab, so address.js turns them off and marks the tab itself. -->
  <xsl:template name="current-tab-style">
    <xsl:for-each select="page">
      <xsl:value-of select="concat('body:has(#', @id, ':target, #', @id, ' :target) ')"/>
      <xsl:value-of select="concat('nav:not(.scripted) a[href=&quot;#', @id, '&quot;], ')"/>
    </xsl:for-each>
    <xsl:text>body:not(:has(:target)) nav:not(.scripted) a:first-child, nav a[aria-current] </xsl:text>
    <xsl:text>{ background: var(--page); color: var(--ink); font-weight: 600; }&#10;</xsl:text>
  </xsl:template>

  <xsl:template match="heading">
    <div class="heading">
      <xsl:call-template name="hook-logo"/>
      <h1><xsl:value-of select="title"/></h1>
      <xsl:for-each select="detail">
        <span><xsl:apply-templates/></span>
        <xsl:text> </xsl:text>
      </xsl:for-each>
      <xsl:apply-templates select="message"/>
    </div>
  </xsl:template>

  <xsl:template match="page">
    <div class="page" id="{@id}">
      <h2 class="page-title"><xsl:value-of select="@title"/></h2>
      <xsl:for-each select="*">
        <xsl:choose>
          <xsl:when test="$shares-panels and self::panel and not(brief:claim-panel())">
            <xsl:comment/>
          </xsl:when>
          <xsl:otherwise><xsl:apply-templates select="."/></xsl:otherwise>
        </xsl:choose>
      </xsl:for-each>
      <xsl:call-template name="hook-panels"/>
    </div>
  </xsl:template>

  <xsl:template match="panel">
    <section class="panel {@width}" id="{@id}">
      <xsl:if test="not(verdict)">
        <h3>
          <xsl:value-of select="@title"/>
          <xsl:apply-templates select="@source"/>
        </h3>
      </xsl:if>
      <xsl:apply-templates select="*"/>
    </section>
  </xsl:template>

  <xsl:template match="panel/@source">
    <xsl:text> </xsl:text>
    <small>from <xsl:value-of select="."/></small>
  </xsl:template>

  <xsl:template match="fold">
    <details class="fold">
      <xsl:copy-of select="@id"/>
      <xsl:if test="@open"><xsl:attribute name="open"/></xsl:if>
      <summary><xsl:value-of select="@title"/></summary>
      <xsl:apply-templates select="*"/>
    </details>
  </xsl:template>

  <xsl:template match="views[not(view[2])]">
    <xsl:apply-templates select="view/*"/>
  </xsl:template>

  <!-- Radio buttons choose a view, so that no script is needed. Their name is the block's place. -->
  <xsl:template match="views">
    <xsl:variable name="name">v<xsl:number level="multiple" count="*"/></xsl:variable>
    <div class="views" data-group="{@group}">
      <xsl:for-each select="view">
        <label>
          <input type="radio" name="{$name}">
            <xsl:if test="position() = 1"><xsl:attribute name="checked"/></xsl:if>
          </input>
          <xsl:value-of select="@title"/>
        </label>
        <div class="view">
          <xsl:copy-of select="@id"/>
          <xsl:apply-templates select="*"/>
        </div>
      </xsl:for-each>
    </div>
  </xsl:template>
</xsl:stylesheet>
