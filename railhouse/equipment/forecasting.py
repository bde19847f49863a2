import pyarrow as pa
from railhouse.learning.warehouse import *
from railhouse.learning.registry import Issue
def maintain(w): return issue_row(Issue('fault',None,None,'x'))
def score(w): return pa.schema({'train_id':pa.string(),'fault_type':pa.string(),'as_of_date':pa.date32(),'probability':pa.float64(),'reasons':pa.string(),'model_id':pa.string(),'alert_priority':pa.int32(),'train_probability':pa.float64()}).empty_table()
def findings(w): return pa.schema({'method':pa.string(),'fault_type':pa.string(),'signal':pa.string(),'model_id':pa.string(),'importance':pa.float64(),'distance':pa.float64(),'real_records':pa.int64()}|{f'{s}_p{q}':pa.float64() for s in('real','generated') for q in(25,50,75)}).empty_table()
