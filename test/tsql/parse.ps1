# Parses each .sql file of a directory as SQL Server 2016 would. Exits with 1 when any has an error.
param([string] $Library, [string] $Directory)
$ErrorActionPreference = 'Stop'
Add-Type -Path $Library
$parser = [Microsoft.SqlServer.TransactSql.ScriptDom.TSql130Parser]::new($true)

function Get-SyntaxErrors([string] $text) {
  $errors = $null
  [void] $parser.Parse([IO.StringReader]::new($text), [ref] $errors)
  $errors
}

if (-not (Get-SyntaxErrors 'SELECT a FROM t ORDER BY a LIMIT 1')) { throw 'The parser accepts what is not T-SQL.' }
$files = @(Get-ChildItem -Path $Directory -Filter *.sql)
if ($files.Count -eq 0) { throw 'No statement was recorded.' }

$refused = 0
foreach ($file in $files) {
  $text = [IO.File]::ReadAllText($file.FullName)
  $first = Get-SyntaxErrors $text | Select-Object -First 1
  if (-not $first) { continue }
  $refused++
  $start = [Math]::Max(0, $first.Offset - 200)
  "$($first.Message)`n  $($text.Substring($start, [Math]::Min(400, $text.Length - $start)))`n"
}
"Microsoft's T-SQL parser read $($files.Count) statements and refused $refused."
exit [int]($refused -gt 0)
